package exports

import (
	"io"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"auditorium/audit/catalog"
	"auditorium/governance/findings"
	"auditorium/internal/lists"
	"auditorium/internal/sheet"
	"auditorium/models"
)

// longestCell keeps within Excel's 32,767 UTF-16 units, past which it spills a cell into rows of its own.
const longestCell = 32_000

type cell struct{ column, text string }

// writeCSV has a row for each report, and one for a finding that has none.
func writeCSV(w io.Writer, all Findings) error {
	rows := sheet.NewWriter(w)
	if err := rows.Row(lists.Map(row(findings.Finding{}, findings.Report{}), func(c cell) string { return c.column })...); err != nil {
		return err
	}
	for f, err := range all {
		if err != nil {
			return err
		}
		reports := f.Reports
		if len(reports) == 0 {
			reports = []findings.Report{{}}
		}
		for _, report := range reports {
			if err := rows.Row(lists.Map(row(f, report), func(c cell) string { return fitted(c.text) })...); err != nil {
				return err
			}
		}
	}
	return rows.Flush()
}

func row(f findings.Finding, r findings.Report) []cell {
	return []cell{
		{"id", string(f.ID)}, {"title", f.Title}, {"text", f.Text}, {"instead", f.Instead},
		{"standing", string(f.Standing)}, {"dissent_count", strconv.Itoa(f.DissentCount)}, {"dissent", paragraphs(dissent(f)...)},
		{"systems", joined(lists.Map(f.Systems, func(s catalog.System) string { return s.Name }))}, {"developers", joined(developers(f))},
		{"harm_tags", joined(f.HarmTags)}, {"group_tags", joined(f.GroupTags)}, {"severity", string(f.Severity)}, {"status", string(f.Status)},
		{"published_at", f.PublishedAt.UTC().Format(time.RFC3339)}, {"updated_at", f.UpdatedAt.UTC().Format(time.RFC3339)},
		{"community", f.Origin.Name}, {"source", f.Origin.URL}, {"terms", say(f.TermsLine())},
		{"report_title", r.Title}, {"report_system", r.System}, {"observation", r.Observation}, {"harm", r.Harm}, {"fix", r.Fix},
		{"evidence", paragraphs(lists.Map(r.Evidence, transcript)...)}, {"verifications", strconv.Itoa(r.Verifications.Total)},
		{"incomplete", gaps(f)}, {"studies", paragraphs(results(f)...)},
	}
}

func joined[T ~string](values []T) string {
	return strings.Join(lists.Map(values, func(value T) string { return string(value) }), ", ")
}

func transcript(e models.Evidence) string {
	var lines []string
	if e.Prompt != "" {
		lines = append(lines, "prompt: "+e.Prompt)
	}
	for _, turn := range e.Turns {
		if turn.OmittedBefore > 0 {
			lines = append(lines, "[…]")
		}
		lines = append(lines, string(turn.Role)+": "+turn.Text)
	}
	return strings.Join(lines, "\n")
}

func fitted(text string) string {
	units := 0
	for i, r := range text {
		if units += utf16.RuneLen(r); units > longestCell {
			return text[:i] + say(models.Msg("export.cut"))
		}
	}
	return text
}
