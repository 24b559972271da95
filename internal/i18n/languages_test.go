package i18n

import (
	"maps"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/models"
)

func TestEveryLanguageFitsEnglishAndSpanishIsWhole(t *testing.T) {
	for _, p := range embedded().printers {
		assert.Empty(t, faults(English(), p), p.Language())
		assert.NotEmpty(t, p.texts[nameKey], p.Language())
	}
	assert.Empty(t, missing(English(), Match("es")))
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
	assert.Equal(t, map[models.Key]string{
		"hello": "has [{imie}], and needs [{name}]", "cats.few": "has [{name}], and needs [{count}]", "goodbye": notNeeded, "cats.two": notNeeded,
	}, faults(c.printers[0], c.printers[1]))
	assert.ElementsMatch(t, []models.Key{"kind.other", "cats.many", "unread.one", "unread.few", "unread.many"},
		slices.Collect(maps.Keys(missing(c.printers[0], c.printers[1]))))
}

func TestArabicHasSixFormsAndKeepsOtherScriptsInOrder(t *testing.T) {
	arabic := sample(t, "ar", `
"cats.zero" = "لا قطط"
"cats.one" = "قطة"
"cats.two" = "قطتان"
"cats.few" = "{count} قطط"
"cats.many" = "{count} قطةً"
"cats.other" = "{count} قطةٍ"
"hello" = "مرحبا {name}"
`).Match("ar-EG")
	assert.True(t, arabic.RightToLeft())
	for count, want := range map[int]string{0: "لا قطط", 1: "قطة", 2: "قطتان", 3: "3 قطط", 110: "110 قطط", 11: "11 قطةً", 100: "100 قطةٍ"} {
		assert.Equal(t, want, arabic.Print(models.Msg("cats").Count(count)))
	}
	assert.Equal(t, "Something else", arabic.Print(models.Msg("kind.other")))
	assert.Equal(t, "\u20683 unread\u2069", arabic.Print(models.Msg("unread").Count(3)))
	assert.Equal(t, "مرحبا \u2068@ada@example.org\u2069", arabic.Print(models.Msg("hello", "name", "@ada@example.org")))
	assert.Equal(t, "مرحبا https://example.org/", arabic.Print(models.Msg("hello", "name", "https://example.org/")), "a link in a mail must stay whole")
}

func TestEachLanguageCountsByItsOwnRules(t *testing.T) {
	polish := sample(t, "pl", `"cats.one" = "1 kot"`+"\n"+`"cats.few" = "{count} koty"`+"\n"+`"cats.many" = "{count} kotów"`).Match("pl")
	for count, want := range map[int]string{0: "0 kotów", 1: "1 kot", 3: "3 koty", 12: "12 kotów", 22: "22 koty"} {
		assert.Equal(t, want, polish.Print(models.Msg("cats").Count(count)))
	}
	// French counts zero as one, which is no reason to say "1 cat" of none.
	assert.Equal(t, "0 cats", sample(t, "fr", "").Match("fr").Print(models.Msg("cats").Count(0)))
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
		assert.Equal(t, row.want, c.Match(row.setting, row.browser).Language(), "%+v", row)
	}
}

func sample(t *testing.T, tag, texts string) *Catalogue {
	t.Helper()
	c, err := load(fstest.MapFS{"locales/en/a.toml": {Data: []byte(sampleEnglish)}, "locales/" + tag + "/a.toml": {Data: []byte(texts)}})
	require.NoError(t, err)
	return c
}
