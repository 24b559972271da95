package moderating

import (
	"encoding/json"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

// incidental matches what differs between any two answers: times, form tokens, and what is made from an id.
var incidental = regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:.]+Z|\d\d:\d\d UTC|name="_csrf" value="[^"]+"|name="revision" value="\w+"|Case \w{6}|just now|\d+ minutes? ago`)

func TestSanctioningAnAnonymousAuthorTellsTheModeratorNothing(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	ada, plain, suspended, colleague := in.Founder, in.Member("plainauthor"), in.Member("suspendedauthor"), secondModerator(t, in, "fellowmoderator")
	crowd(in, 1)
	// The first two are by one person, which the moderator must not learn either.
	authors := []*rig.Client{plain, plain, suspended, colleague}
	reports := lists.Map(authors, func(c *rig.Client) string { return c.Report(rig.JSON{"anonymous": true}) })
	act(ada, models.ActSuspend, models.TargetMember, string(suspended.ID))
	records := func() (all string) {
		for _, author := range authors {
			all += ada.Get("/members/"+string(author.ID)).Text + ada.Page(models.MemberPath(author.ID)).Text
		}
		return incidental.ReplaceAllString(all+ada.Get("/members").Text+ada.Get("/community").Text+ada.Get("/notifications").Text, "")
	}
	before, entriesBefore := records(), len(ledgerKinds(t, in))

	var observations, pauses []string
	for i, report := range reports {
		seen, ids := ada.Page(models.ComplaintPath(models.TargetReport, models.ID(report))).Expect(http.StatusOK).Text, []string{report, ""}
		for _, kind := range []models.ActKind{models.ActSuspend, models.ActHide, models.ActQuarantine} {
			answer := ada.Post("/moderation/acts", ruling(kind, models.TargetReport, report)).Expect(http.StatusCreated)
			id := rig.As[struct{ ID string }](answer).ID
			appeal(authors[i], id)
			seen += answer.Text + ada.Get(actPath(id)).Text + ada.Page(actPath(id)).Text
			seen += ada.Post("/moderation/acts", ruling(kind, models.TargetReport, report)).Expect(http.StatusConflict).Text
			if ids = append(ids, id, ""); kind == models.ActSuspend {
				pauses = append(pauses, id)
			}
		}
		observations = append(observations, incidental.ReplaceAllString(strings.NewReplacer(ids...).Replace(seen), ""))
	}
	require.Contains(t, observations[0], string(models.ActPauseAnonymity))
	for i, observation := range observations[1:] {
		assert.Equal(t, observations[0], observation, "the answers about %s differ", authors[i+1].Handle)
	}
	assert.Equal(t, before, records(), "no member's record shows the sanction")

	entries, err := database.All[models.LedgerEntry](in.DB.Read(t.Context()).Where("seq > ?", entriesBefore))
	require.NoError(t, err)
	require.Len(t, entries, 24)
	ledger, err := json.Marshal(entries)
	require.NoError(t, err)
	for _, author := range authors {
		assert.NotContains(t, string(ledger)+observations[0], string(author.ID))
		assert.NotContains(t, observations[0], author.Handle)
	}

	// Nor does it show in what the author can be seen to do.
	plain.Report(rig.JSON{})
	colleague.Get("/complaints").Expect(http.StatusOK)
	anonymous := rig.JSON{"title": "a", "system": "b", "observation": "c", "anonymous": true}
	for _, pause := range pauses[:2] {
		plain.Post("/reports", anonymous).Expect(http.StatusForbidden)
		ada.Post(actPath(pause)+"/lift", nil).Expect(http.StatusOK)
	}
	plain.Post("/reports", anonymous).Expect(http.StatusCreated)
}
