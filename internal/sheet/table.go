package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"auditorium/models"
)

// headingsWithin is how far down the headings are looked for. Above them may stand a title, or the details of an export.
const headingsWithin = 20

// Table is a Grid's rows under their headings.
type Table struct {
	// Headings are all different. One that is blank or repeated has its column's letter added.
	Headings []string
	// Head is the row that they come from.
	Head Row
	Rows []Row
}

// Table takes its headings from the row with that number. Given zero, it takes the first that has all the wanted
// headings, or else the first that looks like headings.
func (g Grid) Table(headingRow int, wanted ...string) (Table, error) {
	top := g.Rows[:min(len(g.Rows), headingsWithin)]
	at := slices.IndexFunc(top, func(r Row) bool {
		if headingRow != 0 {
			return r.Number == headingRow
		}
		candidate := Table{Headings: headings(r, len(r.Cells))}
		return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(heading string) bool { return candidate.Column(heading) < 0 })
	})
	if at < 0 && headingRow != 0 {
		return Table{}, models.Invalid("heading_row", models.Msg("sheet.error.heading_row").Int("limit", headingsWithin))
	} else if at < 0 {
		at = likelyHeadings(top)
	}
	table, width := Table{Head: g.Rows[at], Rows: g.Rows[at+1:]}, 0
	table.Rows = table.Rows[subheadings(table.Rows):]
	for _, row := range g.Rows[at:] {
		width = max(width, len(row.Cells))
	}
	table.Headings = headings(table.Head, width)
	switch {
	case len(table.Rows) == 0:
		return table, refusal(models.Msg("sheet.error.no_rows"))
	case len(table.Rows) > MaxRows:
		return table, tooManyRows()
	}
	return table, nil
}

// Column finds a heading whatever its case and spacing, or is -1.
func (t Table) Column(heading string) int {
	heading = oneLine(heading)
	return slices.IndexFunc(t.Headings, func(h string) bool { return strings.EqualFold(h, heading) })
}

// Shifted reports whether a line of text has values beyond the headings', as when a separator within a cell was not quoted.
// Its cells may then stand under the wrong headings.
func (t Table) Shifted(row Row) bool {
	return row.Fields > t.Head.Fields && (len(row.Cells) > t.Head.Fields || t.Rows[0].Fields == t.Head.Fields)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func headings(row Row, width int) []string {
	names, taken := make([]string, width), map[string]bool{"": true}
	for i := range names {
		name := oneLine(row.At(i))
		for taken[strings.ToLower(name)] {
			letter, _ := excelize.ColumnNumberToName(i + 1) // It is within MaxColumns.
			name = strings.TrimSpace(fmt.Sprintf("%s (%s)", name, letter))
		}
		names[i], taken[strings.ToLower(name)] = name, true
	}
	return names
}

// likelyHeadings is the first row that is nearly as full as the fullest.
func likelyHeadings(top []Row) int {
	if len(top) > 2 && isQualtricsIDs(top[2]) {
		return 1 // The questions. Above them are codes such as Q1.
	}
	if len(top) > 1 && isSurveyMonkeyKinds(top[1]) {
		return 0
	}
	filled, fullest := make([]int, len(top)), 0
	for i, row := range top {
		filled[i] = len(slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool { return cell == "" }))
		fullest = max(fullest, filled[i])
	}
	return slices.IndexFunc(filled, func(n int) bool { return 3*n > 2*fullest })
}

// subheadings counts the rows that survey tools put between the headings and the answers.
func subheadings(rows []Row) int {
	if len(rows) > 0 && isSurveyMonkeyKinds(rows[0]) {
		return 1
	}
	return 1 + slices.IndexFunc(rows[:min(len(rows), 2)], isQualtricsIDs)
}

func isQualtricsIDs(row Row) bool { return strings.HasPrefix(row.At(0), `{"ImportId"`) }

func isSurveyMonkeyKinds(row Row) bool { return slices.Contains(row.Cells, "Open-Ended Response") }
