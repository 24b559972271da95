package peers

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"auditorium/internal/i18n"
	"auditorium/internal/lists"
)

const clean = `#domain,#severity,#reject_media,#reject_reports,#public_comment,#obfuscate
spam.example,suspend,true,false,"Spam, and café",false
loud.example,silence,false,false,,false
xn--bcher-kva.example,suspend,true,true,,true
`

func read(t *testing.T, file string) []Block {
	t.Helper()
	blocks, _, err := readBlocklist(strings.NewReader(file))
	require.NoError(t, err)
	return lists.Map(blocks, func(b listedBlock) Block { return b.Block })
}

func TestABlocklistAsPeopleSaveIt(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	separated := func(by string) string { return strings.NewReplacer(", ", ", ", ",", by).Replace(clean) }
	for name, file := range map[string]string{
		"clean": clean, "marked": "\uFEFF" + clean, "UTF-16": wide, "Windows-1252": strings.ReplaceAll(clean, "é", "\xe9"),
		"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
		"semicolons": separated(";"), "tabs": separated("\t"), "spaces after commas": separated(", "), "a separator line": "sep=;\n" + separated(";"),
		"a title and empty rows": "Our blocks, March\n,,,,,\n" + strings.ReplaceAll(clean, "\n", "\n\n"),
		"capitals":               strings.NewReplacer("#domain", "Domain", "#public_comment", "Public Comment", "suspend", "SUSPEND", "spam.ex", "Spam.EX").Replace(clean),
		"other columns":          "private_comment,comment,domain\nsecret,\"Spam, and café\",https://spam.example/\n,,*.bücher.example\n",
		"no header":              clean[strings.Index(clean, "\n")+1:],
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, []Block{{"spam.example", "Spam, and café"}, {"xn--bcher-kva.example", ""}}, read(t, file))
		})
	}
	assert.Equal(t, []Block{{"a.example", ""}, {"b.example", ""}}, read(t, "# Ours\na.example\n@someone@b.example"))
}

func TestRowsThatBlockNothingAreAccountedFor(t *testing.T) {
	_, skipped, err := readBlocklist(strings.NewReader("domain,severity\nsp**.example,suspend\nTotal,\nloud.example,noop\n"))
	require.NoError(t, err)
	assert.Equal(t, []Skipped{{2, "sp**.example", Obfuscated}, {3, "Total", NotADomain}, {4, "loud.example", NotSuspended}}, skipped)
}

func TestABlocklistThatCannotBeRead(t *testing.T) {
	for file, cause := range map[string]string{
		"domain,severity,comment\na.example,suspend,\"Spam\nb.example,suspend,\n": "Line 2 opens a quotation",
		"": "no domains", "name,age\nSam,3\n": "no domains", "PK\x03\x04\x00": "save it as CSV",
		"domain,severity\na.example,banish\n":             "Line 2 has the severity “banish”",
		strings.Repeat("a.example\n", MaxBlocklistRows+1): "rows", strings.Repeat(" ", MaxBlocklistBytes+1): "4 MB",
	} {
		_, _, err := readBlocklist(strings.NewReader(file))
		require.Error(t, err, cause)
		assert.Contains(t, i18n.English().Error(err), cause)
	}
}

func TestAnExportReadsBack(t *testing.T) {
	blocks := []Block{{"a.example", "=cmd()"}, {"b.example", "'quoted; \"twice\"\nover"}, {"c.example", "domain"}}
	var file strings.Builder
	require.NoError(t, writeBlocklist(&file, blocks))
	assert.Equal(t, blocks, read(t, file.String()))
}
