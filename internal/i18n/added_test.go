package i18n

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/language"

	"auditorium/models"
)

func TestAnOperatorsLanguageIsLaidOverTheBuiltInOnes(t *testing.T) {
	c, skipped, err := Open(fstest.MapFS{
		"locales/.DS_Store": {},
		"locales/pl/a.toml": {Data: []byte("\ufeff" + `"language.title" = "Język"` + "\n" + `"ui.days.few" = "{ile} dni"` + "\n" + `"gone" = "Nic"`)},
		"locales/pl/b.toml": {Data: []byte(`"language.title" = "Language"` + "\n" + `"language.save" = ""`)},
		"locales/es/a.toml": {Data: []byte(`"language.title" = "Lengua"`)},
	})
	require.NoError(t, err)
	assert.Equal(t, []string{`locales/pl/a.toml: "gone" ` + notNeeded, `locales/pl/a.toml: "ui.days.few" has [{ile}], and needs [{count}]`}, skipped)
	polish, title, save := c.Match("pl-PL"), models.Msg("language.title"), models.Msg("language.save")
	assert.Equal(t, []string{"pl", "Język", English().Print(save), "3 days"},
		[]string{polish.Name(), polish.Print(title), polish.Print(save), polish.Print(models.Msg("ui.days").Count(3))})
	assert.Equal(t, []string{"Lengua", Match("es").Print(save)}, []string{c.Match("es").Print(title), c.Match("es").Print(save)})
	assert.Equal(t, "Idioma", Match("es").Print(title), "another instance in the process is not touched")
	assert.Contains(t, c.Untranslated(language.Polish), models.Key("ui.days.many"))
	assert.NotContains(t, c.Untranslated(language.Polish), title.Key)
}

func TestABadFileIsNamedWithItsCause(t *testing.T) {
	for want, files := range map[string]fstest.MapFS{
		"locales/pl/a.toml, line 2":       {"locales/pl/a.toml": {Data: []byte("\n\"language.title\" = Język")}},
		"locales/pl/a.toml, line 1":       {"locales/pl/a.toml": {Data: []byte("\"language.title\" = \"J\xeazyk\"")}},
		`as "its.key" = "Its text"`:       {"locales/pl/a.toml": {Data: []byte(`language.title = "Język"`)}},
		"locales/polish is not a folder":  {"locales/polish/a.toml": {}},
		"locales/pl.toml is not a folder": {"locales/pl.toml": {}},
		`both define "language.title"`: {
			"locales/pl/a.toml": {Data: []byte(`"language.title" = "Język"`)}, "locales/pl/b.toml": {Data: []byte(`"language.title" = "Mowa"`)},
		},
	} {
		_, _, err := Open(files)
		assert.ErrorContains(t, err, want)
	}
}
