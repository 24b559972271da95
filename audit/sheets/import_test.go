package sheets_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"auditorium/audit/sheets"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/lists"
	"auditorium/internal/sheet"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func TestASurveyWithImagesComesInWholeAndOnce(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s := start(t, dialect)
		rows, files := survey(t, 150)
		done := s.bringIn(byHeading, separated(t, rows, ','), zipped(t, files))
		assert.Equal(t, sheets.Tally{Rows: 150, Imported: 150}, done.Tally)
		assert.Equal(t, models.SheetDone, done.State)

		seen := s.visible(s.bea)
		require.Len(t, seen, 150)
		for i := range 150 {
			report := seen[story(i)]
			require.Equal(t, models.DayOf(day(i)), report.HappenedOn)
			assert.Equal(t, []models.Tag{"demeaning", "stereotyping"}, report.HarmTags)
			assert.True(t, report.Recorded && report.Audience == models.AudienceMembers && !report.Shareable)
			assert.Equal(t, 8+i, Must(s.images.Get(t.Context(), s.bea, models.ID(report.Evidence[0].Images[0].Media)))(t).Width)
		}
		assert.Empty(t, s.TablesHolding("zqnameqz", "zqfileqz", "Your name"))
		assert.Zero(t, s.count("sheet_parts"))

		require.NoError(t, s.reports.Withdraw(t.Context(), s.ada, seen[story(0)].ID))
		files["export/answers.xlsx"] = workbook(t, rows)
		assert.Equal(t, sheets.Tally{Rows: 150, Repeated: 150}, s.bringIn(byHeading, zipped(t, files)).Tally)
		assert.Equal(t, 149, s.count("reports"))
	})
}

// workbook has real dates, a title, and a first tab that is not the answers.
func workbook(t *testing.T, rows [][]string) []byte {
	book := excelize.NewFile()
	Must(book.NewSheet("Answers"))(t)
	require.NoError(t, book.SetCellValue("Answers", "A1", "Our survey"))
	for i, row := range rows {
		cells := lists.Map(row, func(cell string) any { return cell })
		if i > 0 {
			cells[1] = day(i - 1)
		}
		require.NoError(t, book.SetSheetRow("Answers", fmt.Sprint("A", i+3), &cells))
	}
	return Must(book.WriteToBuffer())(t).Bytes()
}

func TestHoweverASheetIsSavedItGivesTheSameReports(t *testing.T) {
	s := start(t, database.SQLite)
	rows, files := survey(t, 14)
	plain, archive := separated(t, rows, ','), zipped(t, files)
	changed := func(change func(i int, row []string)) []byte {
		copied := lists.Map(rows, slices.Clone)
		for i, row := range copied {
			change(i, row)
		}
		return separated(t, copied, ',')
	}
	dated := func(layout string) []byte {
		return changed(func(i int, row []string) {
			if i > 0 {
				row[1] = day(i - 1).Format(layout)
			}
		})
	}
	read := func(file []byte) map[string]string {
		done, said := s.bringIn(byHeading, file, archive), map[string]string{}
		for story, report := range s.visible(s.ada) {
			picture := &report.Evidence[0].Images[0]
			picture.Media = fmt.Sprint(Must(s.images.Get(t.Context(), s.ada, models.ID(picture.Media)))(t).Width)
			said[story] = JSON(t, report.ReportContent)
		}
		require.NoError(t, s.sheets.Undo(t.Context(), s.ada, done.ID))
		return said
	}
	want := read(plain)
	require.Len(t, want, 14)
	for name, file := range map[string][]byte{
		"XLSX":             workbook(t, rows),
		"Excel's UTF-8":    append([]byte("\uFEFF"), plain...),
		"European Excel":   Must(charmap.Windows1252.NewEncoder().Bytes(separated(t, rows, ';')))(t),
		"Unicode text":     Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(separated(t, rows, '\t')))(t),
		"separate accents": norm.NFD.Bytes(plain),
		"title":            slices.Concat([]byte("Our survey,,,,,\r\n,,,,,\r\n"), plain, []byte(",,,,,\r\n")),
		"reversed":         changed(func(_ int, row []string) { slices.Reverse(row) }),
		"day first":        dated("02/01/2006"),
		"month first":      dated("1/2/06 15:04"),
	} {
		assert.Equal(t, want, read(file), name)
	}
}

func TestAWaitingFileIsUnreadableWithoutItsIDAndIsSoonDeleted(t *testing.T) {
	s := start(t, database.SQLite)
	rows, files := survey(t, 2)
	held := Must(s.upload(s.ada, separated(t, rows, ','), zipped(t, files)))(t)
	assert.Equal(t, byHeading.Columns[sheets.Observation], held.File.Columns[sheets.Observation])
	assert.NotContains(t, JSON(t, held.File.Columns), "Your name")
	record, secret, _ := strings.Cut(string(held.ID), "-")
	assert.Empty(t, s.TablesHolding("zqnameqz", "zqfileqz", "Your name", "carer", secret))
	for _, data := range Must(database.Column[[]byte](s.Read().Table("sheet_parts"), "data"))(t) {
		assert.False(t, bytes.Contains(data, []byte("zqnameqz")) || bytes.Contains(data, []byte("IHDR")))
	}
	Refused(t, Err(s.sheets.Preview(t.Context(), s.ada, models.ID(record), byHeading)), models.KindNotFound)
	Refused(t, Err(s.sheets.Import(t.Context(), s.Moderator("cai").Actor(), held.ID, byHeading)), models.KindNotFound)

	assert.Equal(t, 3, s.count("sheet_parts"))
	s.Advance(time.Hour)
	assert.Zero(t, s.count("sheet_parts")+s.count("sheets"))
}

func TestEachBadRowHasItsReasonAndTheRestComeIn(t *testing.T) {
	s := start(t, database.SQLite)
	_, files := survey(t, 1)
	good := files["shots/zqfileqz é 0.png"]
	archive := zipped(t, map[string][]byte{"a, b.png": good, "1/x.png": good, "2/x.png": good, "notes.png": []byte("words"), "cut.png": good[:40], "unnamed.png": good})
	file := []byte(`When,Which AI?,What happened?,Screenshots,Tags,Name
03/04/2024,Claude,Same words,"A, B.PNG",,Ana
03/04/2024,Claude,Same words,1/x.png;2\x.png,,Bo
,Claude,,,,zqnameqz
soon,Claude,zqrefusedqz,,,
2999-01-01,Claude,Early,,,
,Claude,Lost,zqfileqz.png,,
,Claude,Which,x.png,,
,Claude,Text,notes.png,,
,Claude,It said no, twice,,,zqnameqz
,Claude,Cut short,cut.png,,
`)
	id, match := Must(s.upload(s.ada, file, archive))(t).ID, byHeading
	Refused(t, Err(s.sheets.Import(t.Context(), s.ada, id, match)), models.KindInvalid, "“03/04/2024” in row 2")
	match.DateOrder, match.Audience = sheet.MonthFirst, models.AudiencePublic
	Refused(t, Err(s.sheets.Import(t.Context(), s.ada, id, match)), models.KindInvalid, "private, members")
	match.Audience = models.AudiencePrivate

	where := func(p sheets.Problem) string { return fmt.Sprint(p.Row, " ", p.Field) }
	bad := []string{"4 observation", "5 happened_on", "6 happened_on", "7 images", "8 images", "9 images", "10 "}
	preview := Must(s.sheets.Preview(t.Context(), s.ada, id, match))(t)
	assert.Equal(t, bad, lists.Map(preview.Problems, where))
	assert.Equal(t, "soon", preview.Problems[1].Value)
	assert.Equal(t, []string{"Name", "(G)"}, preview.LeftOut)
	assert.Zero(t, s.count("sheet_rows"))

	done := s.bringIn(match, file, archive)
	assert.Equal(t, append(bad, "11 images"), lists.Map(done.Problems, where))
	assert.Equal(t, 2, done.Imported, "two people can say the same")
	assert.Equal(t, models.Day("2024-03-04"), s.visible(s.ada)["Same words"].HappenedOn)
	assert.Equal(t, 3, s.count("images"))
	assert.Empty(t, s.visible(s.bea))
	assert.Empty(t, s.TablesHolding("zqnameqz", "zqfileqz", "zqrefusedqz"))
}

func TestOnlyThoseWhomTheCharterAllowsImportAndAnImportStopsWhenItNoLongerDoes(t *testing.T) {
	s := start(t, database.SQLite)
	rows, files := survey(t, 2)
	file, archive := separated(t, rows, ','), zipped(t, files)
	Refused(t, Err(s.upload(s.bea, file)), models.KindForbidden, "import reports")
	s.Amend(`{"permissions": {"import_reports": {"roles": ["member"]}}}`)
	begun := Must(s.sheets.Import(t.Context(), s.bea, Must(s.upload(s.bea, file, archive))(t).ID, byHeading))(t)
	s.Amend(`{"permissions": {"import_reports": null}}`)
	require.NoError(t, s.sheets.File(t.Context(), models.ImportSheet{Sheet: begun.ID}))
	assert.Equal(t, 2, Must(s.sheets.Get(t.Context(), s.bea, begun.ID, 0))(t).Refused)
	assert.Zero(t, s.count("reports"))
}

func TestTwoImportsAtOnceAddEachRowOnceAndAnUndoneOneAddsNone(t *testing.T) {
	s := start(t, database.SQLite)
	rows, files := survey(t, 3)
	var jobs []models.ImportSheet
	for range 3 {
		id := Must(s.upload(s.ada, separated(t, rows, ','), zipped(t, files)))(t).ID
		Must(s.sheets.Import(t.Context(), s.ada, id, byHeading))(t)
		jobs = append(jobs, models.ImportSheet{Sheet: Must(s.sheets.Import(t.Context(), s.ada, id, byHeading))(t).ID})
	}
	require.NoError(t, s.sheets.Undo(t.Context(), s.ada, jobs[0].Sheet))
	for i, want := range []int{0, 3, 3} {
		require.NoError(t, s.sheets.File(t.Context(), jobs[i]))
		require.NoError(t, s.sheets.File(t.Context(), jobs[i]))
		assert.Equal(t, want, s.count("reports"))
	}
	assert.Zero(t, s.count("sheet_parts"))
}
