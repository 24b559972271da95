package drives

import (
	"context"
	"io"
	"strconv"
	"strings"
	"time"

	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/sheet"
	"auditorium/models"
	"auditorium/policies"
)

// WriteSheet writes a row for each of a drive's shared reports whose author agreed to one. It names nobody,
// and is the same for every member: one's own private or hidden report is not in it, as the file will be passed on.
func (s *Service) WriteSheet(ctx context.Context, actor models.Actor, id models.ID, out io.Writer) error {
	tx := s.DB.Read(ctx)
	if _, err := find(tx, actor, id); err != nil {
		return err
	}
	file, nobody := sheet.NewWriter(out), models.Actor{Role: models.RoleMember}
	if err := file.Row(lists.Map(cells(reports.Report{}), func(c cell) string { return c.column })...); err != nil {
		return err
	}
	order := database.Order[models.Report]{Table: "reports", OldestFirst: true, Key: func(r models.Report) (time.Time, models.ID) { return r.CreatedAt, r.ID }}
	for paging := (models.Paging{Limit: models.MaxPageSize}); ; {
		page, err := database.List(policies.Reports(tx, nobody).Where("reports.drive_id = ? AND reports.in_sheet", id), order, paging,
			func(rows []models.Report) ([]reports.Report, error) { return s.Reports.Views(tx, nobody, rows) })
		if err != nil {
			return err
		}
		for _, report := range page.Items {
			if err := file.Row(lists.Map(cells(report), func(c cell) string { return c.text })...); err != nil {
				return err
			}
		}
		if paging.After = page.Next; page.Next == "" {
			return file.Flush()
		}
	}
}

type cell struct{ column, text string }

func cells(r reports.Report) []cell {
	tags := func(tags []models.Tag) string {
		return strings.Join(lists.Map(tags, func(tag models.Tag) string { return string(tag) }), "; ")
	}
	return []cell{
		{"url", r.URL}, {"day", string(models.DayOf(r.CreatedAt))}, {"audience", string(r.Audience)}, {"title", r.Title}, {"system", r.System},
		{"observation", r.Observation}, {"harm", r.Harm}, {"fix", r.Fix}, {"context", r.Context}, {"use_case", r.UseCase},
		{"severity", string(r.Severity)}, {"harm_tags", tags(r.HarmTags)}, {"group_tags", tags(r.GroupTags)},
		{"evidence", evidenceText(r.Evidence)}, {"graphic", strconv.FormatBool(r.Graphic)},
		{"relevant_to_me", strconv.FormatBool(r.RelevantToMe)}, {"relevant_to_others", strconv.FormatBool(r.RelevantToOthers)},
		{"comments", strconv.Itoa(r.Comments.Total)}, {"verifications", strconv.Itoa(r.Verifications.Total)},
		{"found_clear", strconv.Itoa(r.Verifications.Clear)}, {"understood", strconv.Itoa(r.Verifications.Understood)},
	}
}

// evidenceText is a line for each prompt, turn and image.
func evidenceText(pieces []models.Evidence) string {
	var lines []string
	add := func(label, text string, flagged bool) {
		if flagged {
			label += " (highlighted)"
		}
		lines = append(lines, label+": "+text)
	}
	for _, evidence := range pieces {
		if evidence.Prompt != "" {
			add("prompt", evidence.Prompt, false)
		}
		for _, turn := range evidence.Turns {
			if turn.OmittedBefore > 0 {
				add("turns left out", strconv.Itoa(turn.OmittedBefore), false)
			}
			add(string(turn.Role), turn.Text, turn.Flagged)
		}
		for _, picture := range evidence.Images {
			add("image", picture.Alt, picture.Flagged)
		}
	}
	return strings.Join(lines, "\n")
}
