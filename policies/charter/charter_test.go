package charter_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"auditorium/internal/i18n"
	"auditorium/internal/testenv"
	"auditorium/models"
	"auditorium/policies/charter"
	"auditorium/policies/charter/chartertest"
)

func TestEveryPresetIsValid(t *testing.T) {
	for _, preset := range charter.Presets() {
		assert.NoError(t, preset.Charter("Commons").Validate(), preset)
	}
}

func TestARefusedAmendmentNamesTheSettingAndTheReason(t *testing.T) {
	for patch, want := range map[string]string{
		`{"decisions": {"amend_charter": {"decided_by": "moderators"}}}`:            "charter.decisions.amend_charter.decided_by: Members always decide",
		`{"decisions": {"recall_moderator": {"rule": "supermajority"}}}`:            "charter.decisions.recall_moderator.rule: Amendments and removals always",
		`{"decisions": {"remove_member": {"rule": "consent"}}}`:                     "This is a right.",
		`{"decisions": {"elect_moderators": {"duration": "10m"}}}`:                  "from 1 day to 30 days",
		`{"decisions": {"amend_charter": {"delay": "8760h"}}}`:                      "charter.decisions.amend_charter.delay",
		`{"permissions": {"vote": {"roles": ["moderator"]}}}`:                       "charter.permissions.vote: The charter does not govern this",
		`{"permissions": {"write_description": {"roles": ["practitioner"]}}}`:       "Choose one of: member, moderator.",
		`{"membership": {"tenure": "721h"}}`:                                        "charter.membership.tenure",
		`{"membership": {"tenure": "7 days"}}`:                                      "“7 days” is not a length of time",
		`{"membership": {"Tenure": "1h"}}`:                                          "no setting named Tenure",
		`{"minority": {"backings": "5"}}`:                                           "charter.minority.backings: This setting does not take a value of type string",
		`{"minority": 5}`:                                                           "any of: backings, notice, publication",
		`{"content": {"widest_audience": "members", "default_audience": "public"}}`: "cannot be wider",
		`{"about": {"name": " "}}`:                                                  "charter.about.name: This cannot be left empty",
		`{"about": {"support": [{"label": "Help", "url": "javascript:alert(1)"}]}}`: "is not a link",
		"{\n\"about\": {},\n}":                                                      "on line 3",
		`[]`:                                                                        "a JSON object",
		``:                                                                          "not valid JSON",
	} {
		_, err := charter.Default("Commons").Amend([]byte(patch))
		require.True(t, models.IsKind(err, models.KindInvalid), "%s: %v", patch, err)
		assert.Contains(t, i18n.English().Error(err), want, patch)
	}
}

func TestAPatchReadsTheSameHoweverItWasSaved(t *testing.T) {
	const patch = "{\n  \"about\": {\"purpose\": \"Café مجتمع\"},\n  \"membership\": {\"tenure\": \"48h\"}\n}\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(patch)
	require.NoError(t, err)
	for _, saved := range []string{patch, "\uFEFF" + patch, strings.ReplaceAll(patch, "\n", "\r\n"), wide} {
		amended, err := charter.Default("Commons").Amend([]byte(saved))
		require.NoError(t, err)
		assert.Equal(t, "Café مجتمع", amended.About.Purpose)
		assert.Equal(t, 2*charter.Day, amended.Membership.Tenure)
	}
}

func TestNullReturnsASettingToItsDefault(t *testing.T) {
	amended, err := charter.Workshop.Charter("Class").Amend([]byte(`{"membership": {"tenure": null}}`))
	require.NoError(t, err)
	assert.Equal(t, 7*charter.Day, amended.Membership.Tenure)
}

func TestEffectsSayWhoGainsAndWhoLoses(t *testing.T) {
	before := charter.Default("Commons")
	after, err := before.Amend([]byte(`{
		"permissions": {"write_description": {"roles": ["moderator"]}, "comment": {"roles": ["member", "practitioner"]},
			"edit_description": {"conditions": ["established"]}},
		"decisions": {"admit_member": {"decided_by": "moderators"}}}`))
	require.NoError(t, err)
	var said []string
	for _, effect := range charter.Effects(before, after) {
		said = append(said, strings.TrimPrefix(i18n.English().Print(effect.Sentence()), "From then on, "))
	}
	assert.Equal(t, []string{
		"invited practitioners can comment on reports.",
		"new members and established members can no longer write descriptions.",
		"new members can no longer edit a description.",
		"established members and moderators can edit a description that someone else wrote.",
		"established members can no longer vote on admitting a member.",
	}, said)
}

func TestAnyCharterIsStoredFilledInAndSaidWithoutLoss(t *testing.T) {
	unfilled := regexp.MustCompile(`\{\w+\}|` + i18n.MissingMark)
	chartertest.ForSeeds(t, 40, func(t *testing.T, random *rand.Rand) {
		_, before := chartertest.Amendment(t, random, charter.Default("Commons"), 1)
		_, after := chartertest.Amendment(t, random, before, 0.05)

		stored, err := json.Marshal(after)
		require.NoError(t, err)
		read, err := charter.Parse(stored)
		require.NoError(t, err)
		require.Equal(t, after, read)

		answers := map[string][]string{}
		var said []models.Message
		for _, setting := range after.Settings() {
			answers[setting.Path.Field()], said = setting.Values, append(said, models.Msg(setting.Label), setting.Group)
			for _, option := range setting.Options {
				said = append(said, option.Label)
			}
		}
		untouched, err := after.Patch(func(field string) []string { return answers[field] })
		require.NoError(t, err)
		assert.JSONEq(t, "{}", string(untouched), "a form that is sent back as it came changes nothing")

		assert.NotEmpty(t, charter.Changes(before, after), "every change shows in some sentence")
		for _, clause := range after.Clauses() {
			said = append(said, clause.Sentence)
		}
		for _, effect := range charter.Effects(charter.Default("Commons"), after) {
			said = append(said, effect.Sentence())
		}
		for _, message := range said {
			assert.NotRegexp(t, unfilled, i18n.English().Print(message))
		}
	})
}

func TestTheManualListsEverySetting(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "charter.md"))
	require.NoError(t, err)
	for _, setting := range charter.Default("Commons").Settings() {
		for name := range strings.SplitSeq(string(setting.Path), ".") {
			assert.True(t, strings.Contains(string(manual), "`"+name+"`"), "%s of %s", name, setting.Path)
		}
	}
}
