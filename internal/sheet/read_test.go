package sheet_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/i18n"
	"auditorium/internal/sheet"
	"auditorium/models"
)

func table(t *testing.T, file string, wanted ...string) sheet.Table {
	t.Helper()
	grid, err := sheet.Read(t.Context(), []byte(file))
	require.NoError(t, err, file)
	found, err := grid.Table(0, wanted...)
	require.NoError(t, err, file)
	return found
}

func TestTheAnswersAreFoundUnderWhateverStandsAbove(t *testing.T) {
	const answer = "Zoë,ChatGPT,\"One, two;\nthree\"\n"
	for name, file := range map[string]string{
		"plain":        "Name,AI,Story\n" + answer,
		"title":        "Our survey\n\nName,AI,Story\n" + answer,
		"details":      "Exported,2025-01-02\nRows,1\nName,AI,Story\n" + answer,
		"groups":       "About you,About it,\nName,AI,Story\n" + answer,
		"qualtrics":    "Q1,Q2,Q3\nName,AI,Story\n\"{\"\"ImportId\"\":\"\"QID1\"\"}\",b,c\n" + answer,
		"surveymonkey": "Name,AI,Story\n,Response,Open-Ended Response\n" + answer,
		"sep line":     "sep=;\r\nName;AI;Story\r\nZoë;ChatGPT;\"One, two;\r\nthree\"",
		"old Mac":      "Name;AI;Story\rZoe\u0308; ChatGPT ;\"One, two;\rthree\"\r;;\r",
		"Windows":      "Name\tAI\tStory\r\nZo\xEB\tChatGPT\t\"One, two;\nthree\"\r\n",
	} {
		got := table(t, file)
		assert.Equal(t, []string{"Name", "AI", "Story"}, got.Headings, name)
		require.Len(t, got.Rows, 1, name)
		assert.Equal(t, []string{"Zoë", "ChatGPT", "One, two;\nthree"}, got.Rows[0].Cells, name)
	}
}

func TestRowsAndColumnsAreNamedAsASpreadsheetShowsThem(t *testing.T) {
	got := table(t, "Why?,,why?,AI\n\"a\nb\",b,c,d\n\n,,,\ne,f,g,h\nunquoted, comma,x,y,z\n", "AI")
	assert.Equal(t, []string{"Why?", "(B)", "why? (C)", "AI", "(E)"}, got.Headings)
	assert.Equal(t, []int{2, 5, 6}, []int{got.Rows[0].Number, got.Rows[1].Number, got.Rows[2].Number})
	assert.False(t, got.Shifted(got.Rows[1]))
	assert.True(t, got.Shifted(got.Rows[2]))
}

func TestAFileThatCannotBeReadSaysWhy(t *testing.T) {
	for file, why := range map[string]string{
		"":                                       "no rows",
		"a,b\n":                                  "no rows",
		"a,b\n1,\"open\nAna,2\n":                 "from line 2",
		"\xD0\xCF\x11\xE0 and so on":             "password",
		"PK\x03\x04 cut short":                   "cannot be read",
		"\x89PNG\r\n" + string(make([]byte, 99)): "cannot be read",
		strings.Repeat("a,b\n", 5_100):           "5000 rows",
		strings.Repeat("a,", 501) + "\n":         "500 columns",
	} {
		_, err := sheet.Read(t.Context(), []byte(file))
		var refusal *models.Error
		require.ErrorAs(t, err, &refusal, why)
		assert.Contains(t, i18n.English().Print(refusal.Message), why)
	}
}

func TestDates(t *testing.T) {
	for _, cell := range []string{
		"2025-03-14", "2025/3/14 11:59:01 PM GMT-5", "2025-03-14T23:30:00-08:00", "14/03/2025", "3/14/25 9:05", "14.03.2025", "20250314",
		"14 Mar 2025", "14-Mar-25", "Friday, March 14th, 2025", "viernes, 14 de marzo de 2025", "2025年3月14日", "45730", "45730.99",
	} {
		assert.Equal(t, models.Day("2025-03-14"), sheet.Grid{}.Day(cell, ""), cell)
	}
	for _, cell := range []string{"last spring", "March 2025", "2025", "14/03", "31/02/2025", "1/1/1925", "7", "12:30"} {
		assert.Empty(t, sheet.Grid{}.Day(cell, sheet.DayFirst), cell)
	}
	assert.Equal(t, models.Day("2025-03-14"), sheet.Grid{Since1904: true}.Day("44268", ""))

	for dates, want := range map[string]struct {
		order    sheet.DateOrder
		doubtful int
	}{
		"03/04/2025 14/03/2025": {sheet.DayFirst, 0}, "03/04/2025 03/14/2025": {sheet.MonthFirst, 0}, "2025-03-04 04/04/2025": {},
		"2025-03-04 03/04/2025": {"", 3}, "14/03/2025 03/14/2025 03/04/2025": {"", 4},
	} {
		order, doubtful := sheet.Grid{}.OrderOf(table(t, "When\n"+strings.ReplaceAll(dates, " ", "\n")).Rows, 0)
		assert.Equal(t, want.order, order, dates)
		assert.Equal(t, want.doubtful, doubtful.Number, dates)
	}
}
