package sheets

import (
	"context"
	"maps"
	"slices"
	"time"

	"auditorium/internal/database"
	"auditorium/internal/markup"
	"auditorium/models"
)

const (
	previewed = 3
	// timeToImport is how long an import may take before it is thought to have lost its job, as a restored one has.
	timeToImport = 10 * time.Minute
)

// Preview is what importing would do.
type Preview struct {
	Tally
	Audience models.Audience        `json:"audience"`
	Reports  []models.ReportContent `json:"reports" doc:"The first few, without their images."`
	Images   int                    `json:"images" doc:"How many would come in."`
	LeftOut  []string               `json:"left_out" doc:"The headings of the columns that would not be kept."`
}

// Preview stores nothing.
func (s *Service) Preview(ctx context.Context, actor models.Actor, id models.ID, match Match) (Preview, error) {
	if _, err := find(s.DB.Read(ctx), actor, id); err != nil {
		return Preview{}, err
	}
	m, rows, err := s.plan(ctx, actor, ticket(id), match)
	if err != nil {
		return Preview{}, err
	}
	preview := Preview{Tally: Tally{Rows: len(rows)}, Audience: m.Audience}
	for i, row := range rows {
		preview.count(row)
		for _, problem := range problemsOf(ctx, row) {
			problem.Value = markup.Excerpt(m.cell(m.table.Rows[i], problem.Field), titleLength)
			preview.Problems = append(preview.Problems, problem)
		}
	}
	kept := slices.Collect(maps.Values(m.columns))
	for column, heading := range m.table.Headings {
		if !slices.Contains(kept, column) {
			preview.LeftOut = append(preview.LeftOut, heading)
		}
	}
	return preview, nil
}

func (p *Preview) count(row models.SheetRow) {
	switch row.State {
	case models.RowRefused:
		p.Refused++
	case models.RowRepeated:
		p.Repeated++
	default:
		p.Waiting, p.Images = p.Waiting+1, p.Images+len(row.Pending.Keys)
		if content := row.Pending.Content; len(p.Reports) < previewed {
			content.Evidence = slices.DeleteFunc(content.Evidence, func(e models.Evidence) bool { return e.Kind == models.EvidenceImages })
			p.Reports = append(p.Reports, content)
		}
	}
}

func (s *Service) plan(ctx context.Context, actor models.Actor, t ticket, match Match) (*matcher, []models.SheetRow, error) {
	m, err := s.newMatcher(ctx, actor, t, match)
	if err != nil {
		return nil, nil, err
	}
	rows, err := m.rows(s.DB.Read(ctx), actor)
	return m, rows, err
}

// Import keeps the matched cells of the good rows and the images that they name, deletes the rest, and has the reports
// filed in the background. Asked again, it only says how far that has come.
func (s *Service) Import(ctx context.Context, actor models.Actor, id models.ID, match Match) (Sheet, error) {
	record, err := find(s.DB.Read(ctx), actor, id)
	if err == nil && record.State == models.SheetMatching {
		err = s.begin(ctx, actor, ticket(id), match)
	}
	if err != nil && !models.IsKind(err, models.KindNotFound) { // Which is also what the later of two requests at once finds.
		return Sheet{}, err
	}
	return s.Get(ctx, actor, ticket(id).sheet(), 0)
}

func (s *Service) begin(ctx context.Context, actor models.Actor, t ticket, match Match) error {
	m, rows, err := s.plan(ctx, actor, t, match)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(rows, func(row models.SheetRow) bool { return row.State != models.RowRefused }) {
		first := rows[0].Problems[0]
		return models.Invalid("columns", models.Msg("sheet.error.all_refused", "field", first.Field).Int("row", rows[0].Number).Phrase("reason", first.Message))
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		begun := tx.Model(&models.Sheet{}).Where("id = ? AND state = ?", t.sheet(), models.SheetMatching).
			Updates(models.Sheet{State: models.SheetImporting, Audience: m.Audience, DueAt: tx.Now.Add(timeToImport)})
		if err := database.Affected(begun); err != nil {
			return err
		}
		if err := deleteUnnamedParts(tx, t.sheet(), rows); err != nil {
			return err
		}
		if err := database.CreateAll(tx, rows); err != nil {
			return err
		}
		return s.Jobs.Enqueue(tx, models.ImportSheet{Sheet: t.sheet()})
	})
}

// deleteUnnamedParts deletes the cells, and each image that no waiting row names.
func deleteUnnamedParts(tx *database.Tx, sheet models.ID, rows []models.SheetRow) error {
	named := map[models.ID][]byte{}
	for _, row := range rows {
		if row.Pending != nil {
			maps.Copy(named, row.Pending.Keys)
		}
	}
	parts, err := database.Column[models.ID](tx.Model(&models.SheetPart{}).Where("sheet_id = ?", sheet), "id")
	for some := range slices.Chunk(slices.DeleteFunc(parts, func(part models.ID) bool { return named[part] != nil }), 500) {
		if err := tx.Where("id IN ?", some).Delete(&models.SheetPart{}).Error; err != nil {
			return err
		}
	}
	return err
}

// Await is Get, once the import has ended or the caller's patience has.
func (s *Service) Await(ctx context.Context, actor models.Actor, view Sheet, patience time.Duration) (Sheet, error) {
	for deadline := time.Now().Add(patience); view.State == models.SheetImporting && time.Now().Before(deadline); {
		time.Sleep(100 * time.Millisecond)
		var err error
		if view, err = s.Get(ctx, actor, view.ID, 0); err != nil {
			return view, err
		}
	}
	return view, nil
}

// Sweep deletes the files whose time is up, and starts again the imports that have stalled.
func (s *Service) Sweep(ctx context.Context) error {
	tx := s.DB.Read(ctx)
	due, err := database.All[models.Sheet](tx.Where("state IN ? AND due_at <= ?", []models.SheetState{models.SheetMatching, models.SheetImporting}, tx.Now))
	for i := 0; err == nil && i < len(due); i++ {
		err = s.DB.Write(ctx, func(tx *database.Tx) error {
			if due[i].State == models.SheetMatching {
				return tx.Where("state = ?", models.SheetMatching).Delete(&due[i]).Error
			}
			if err := tx.Model(&due[i]).Update("due_at", tx.Now.Add(timeToImport)).Error; err != nil {
				return err
			}
			return s.Jobs.Enqueue(tx, models.ImportSheet{Sheet: due[i].ID})
		})
	}
	return err
}
