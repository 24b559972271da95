package i18n

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/models"
)

func TestEveryLanguageHasExactlyEnglishsKeysAndPlaceholders(t *testing.T) {
	for _, p := range embedded().printers {
		assert.Empty(t, differences(English(), p), p.Language())
	}
	pseudo := Match(Pseudo)
	for key, text := range English().texts {
		assert.Equal(t, placeholders(text), placeholders(pseudo.texts[key]), key)
	}
}

const sampleEnglish = `
"hello" = "Hello, {name}"
"kind.other" = "Something else"
"cats.one" = "1 cat"
"cats.other" = "{count} cats"
"limit" = "At most {count}"
"unread" = "{count} unread"
`

func TestAFaultyTranslationIsToldWhatIsWrong(t *testing.T) {
	c := sample(t, "pl", `
"hello" = "Cześć, {imie}"
"cats.one" = "1 kot"
"cats.few" = "koty {name}"
"cats.two" = "2 koty"
"cats.other" = "{count} kota"
"limit" = "Najwyżej {count}"
"unread.other" = "{count} nowych"
"goodbye" = "Pa"
`)
	assert.ElementsMatch(t, []string{
		`"hello" has [{imie}], and needs [{name}]`, `"kind.other" is missing`, `"goodbye" is not needed`,
		`"cats.few" has [{name}], and needs [{count}]`, `"cats.many" is missing`, `"cats.two" is not needed`,
		`"unread.one" is missing`, `"unread.few" is missing`, `"unread.many" is missing`,
	}, differences(c.printers[0], c.printers[1]))
}

func TestEachLanguageCountsByItsOwnRules(t *testing.T) {
	polish := sample(t, "pl", `"cats.one" = "1 kot"`+"\n"+`"cats.few" = "{count} koty"`+"\n"+`"cats.many" = "{count} kotów"`).match("pl")
	for count, want := range map[int]string{0: "0 kotów", 1: "1 kot", 3: "3 koty", 12: "12 kotów", 22: "22 koty"} {
		assert.Equal(t, want, polish.Print(models.Msg("cats").Count(count)))
	}
	// French counts zero as one, which is no reason to say "1 cat" of none.
	assert.Equal(t, "0 cats", sample(t, "fr", "").match("fr").Print(models.Msg("cats").Count(0)))
	assert.Equal(t, mirror("1 day"), Match(Pseudo).Print(models.Msg("ui.days").Count(1)))
}

func TestASettingComesBeforeTheBrowser(t *testing.T) {
	c := sample(t, "pl", "")
	for _, row := range []struct{ setting, browser, want string }{
		{"", "pl-PL,pl;q=0.9,en;q=0.8", "pl"},
		{"", "tlh, pl;q=0.5", "pl"},
		{"en", "pl", "en"},
		{"ko", "pl", "pl"},
		{Pseudo, "pl", Pseudo},
		{"", "ar-EG,ar;q=0.9", "en"},
		{"", "not a header;;", "en"},
	} {
		assert.Equal(t, row.want, c.match(row.setting, row.browser).Language(), "%+v", row)
	}
}

func sample(t *testing.T, tag, texts string) catalogue {
	t.Helper()
	c, err := load(fstest.MapFS{"locales/en/a.toml": {Data: []byte(sampleEnglish)}, "locales/" + tag + "/a.toml": {Data: []byte(texts)}})
	require.NoError(t, err)
	return c
}

const countPlaceholder = "{" + models.CountArg + "}"

// differences lists where a language departs from English.
func differences(english, other Printer) (found []string) {
	wanted := wantedTexts(english, other)
	for key, want := range wanted {
		text, present := other.texts[key]
		has, needs := placeholders(text), placeholders(want)
		// A form that stands for one number may spell it out.
		spelledOut := slices.Contains([]string{".zero", ".one", ".two"}, path.Ext(string(key))) &&
			slices.Equal(has, placeholders(strings.ReplaceAll(want, countPlaceholder, "")))
		if !present {
			found = append(found, fmt.Sprintf("%q is missing", key))
		} else if !slices.Equal(has, needs) && !spelledOut {
			found = append(found, fmt.Sprintf("%q has %v, and needs %v", key, has, needs))
		}
	}
	for key := range other.texts {
		if _, needed := wanted[key]; !needed {
			found = append(found, fmt.Sprintf("%q is not needed", key))
		}
	}
	return found
}

// wantedTexts is English under the keys that the other language needs: with its own plural forms for each counted
// message, and also for any message with a count that it chose to inflect where English does not.
func wantedTexts(english, other Printer) map[models.Key]string {
	forms := []models.Key{".other"}
	for n := range 200 {
		forms = append(forms, pluralSuffix(other.rules(), models.Msg("").Count(n)))
	}
	wanted := maps.Clone(english.texts)
	for key, text := range english.texts {
		stem := models.Key(strings.TrimSuffix(string(key), ".other"))
		counted := stem != key && english.texts[stem+".one"] != ""
		inflected := strings.Contains(text, countPlaceholder) && stem == key && other.texts[key+".other"] != ""
		if counted || inflected {
			delete(wanted, key)
			delete(wanted, stem+".one")
			for _, form := range forms {
				wanted[stem+form] = text
			}
		}
	}
	return wanted
}

var placeholder = regexp.MustCompile(`\{\w+\}`)

func placeholders(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(text, -1))))
}
