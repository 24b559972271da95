// Package sheets turns a spreadsheet into reports that a member records for other people, and hands each to its real author.
//
// A survey has names in it. Until its columns are matched, the file is held only encrypted, under a key that is part of
// the id which the uploader was given and which is written nowhere else. Importing deletes it, and so does an hour's wait.
package sheets

import (
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/audit/images"
	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Service stages, imports and undoes spreadsheets.
type Service struct {
	DB      *database.DB
	Jobs    *jobs.Queue
	Site    models.Site
	Policy  *policies.Policy
	Reports *reports.Service
	Images  *images.Service
}

// Sheet is how far one of the viewer's spreadsheets has come.
type Sheet struct {
	ID       models.ID         `json:"id" doc:"Until it is imported, this holds the only key to the file."`
	URL      string            `json:"url"`
	State    models.SheetState `json:"state" enum:"matching,importing,done,undone"`
	Audience models.Audience   `json:"audience,omitempty"`
	Tally
	Claimed   int       `json:"claimed" doc:"Of those imported, how many their real authors have taken over."`
	File      *Layout   `json:"file,omitempty" doc:"While it is matching."`
	CreatedAt time.Time `json:"created_at"`
}

// Tally is what became, or would become, of the rows.
type Tally struct {
	Rows     int       `json:"rows"`
	Waiting  int       `json:"waiting" doc:"Good rows that are yet to be imported."`
	Imported int       `json:"imported"`
	Repeated int       `json:"repeated" doc:"Rows that an earlier import brought in."`
	Refused  int       `json:"refused"`
	Problems []Problem `json:"problems" doc:"Why each refused row was refused. Empty in a list."`
}

// Problem is one thing that is wrong with a row.
type Problem struct {
	Row    int    `json:"row" doc:"Its number, as a spreadsheet shows it."`
	Field  Field  `json:"field,omitempty"`
	Value  string `json:"value,omitempty" doc:"The start of the cell. Only a preview has it."`
	Reason string `json:"reason"`
}

// MayImport is the refusal that Upload would give the actor whatever they sent.
func (s *Service) MayImport(ctx context.Context, actor models.Actor) error {
	_, err := s.authorize(s.DB.Read(ctx), actor)
	return err
}

func (s *Service) authorize(tx *database.Tx, actor models.Actor) (*policies.Rules, error) {
	rules, err := s.Policy.Authorize(tx, actor, charter.ImportReports, policies.Subject{})
	if err == nil && rules.IsDesk() {
		err = rules.Authorize(tx, actor, charter.FileReport, policies.Subject{})
	}
	return rules, err
}

// Get is one of the actor's spreadsheets. A waiting file is read with its headings in the given row, or for zero in the likeliest.
func (s *Service) Get(ctx context.Context, actor models.Actor, id models.ID, headingRow int) (Sheet, error) {
	tx := s.DB.Read(ctx)
	record, err := find(tx, actor, id)
	if err != nil {
		return Sheet{}, err
	}
	if record.State == models.SheetMatching {
		held, err := s.open(ctx, ticket(id))
		if err != nil {
			return Sheet{}, err
		}
		return s.waiting(record, ticket(id), held, headingRow)
	}
	view, err := database.Only(s.views(tx, []models.Sheet{record}))
	if err != nil {
		return view, err
	}
	refused, err := database.All[models.SheetRow](rowsIn(tx, record.ID, models.RowRefused).Order("number"))
	for _, row := range refused {
		view.Problems = append(view.Problems, problemsOf(ctx, row)...)
	}
	return view, err
}

// List is the actor's imports, newest first.
func (s *Service) List(ctx context.Context, actor models.Actor, paging models.Paging) (models.Page[Sheet], error) {
	if err := policies.RequireAccount(actor); err != nil {
		return models.Page[Sheet]{}, err
	}
	tx := s.DB.Read(ctx)
	order := database.Order[models.Sheet]{Table: "sheets", Key: func(r models.Sheet) (time.Time, models.ID) { return r.CreatedAt, r.ID }}
	return database.List(policies.Sheets(tx, actor).Where("state <> ?", models.SheetMatching), order, paging,
		func(records []models.Sheet) ([]Sheet, error) { return s.views(tx, records) })
}

func (s *Service) views(tx *database.Tx, records []models.Sheet) ([]Sheet, error) {
	views, ids := make([]Sheet, len(records)), make([]models.ID, len(records))
	for i, record := range records {
		ids[i] = record.ID
	}
	counts, err := database.CountBy[string](tx.Model(&models.SheetRow{}).Where("sheet_id IN ?", ids), "sheet_id || state")
	for i, record := range records {
		count := func(state models.RowState) int { return counts[string(record.ID)+string(state)] }
		view := Sheet{
			ID: record.ID, URL: s.Site.URL(models.SheetPath(record.ID)), State: record.State, Audience: record.Audience,
			Claimed: count(models.RowClaimed), CreatedAt: record.CreatedAt,
		}
		view.Waiting, view.Repeated, view.Refused = count(models.RowWaiting), count(models.RowRepeated), count(models.RowRefused)
		view.Imported = count(models.RowImported) + view.Claimed
		view.Rows = view.Waiting + view.Imported + view.Repeated + view.Refused
		views[i] = view
	}
	return views, err
}

func problemsOf(ctx context.Context, row models.SheetRow) (problems []Problem) {
	for _, p := range row.Problems {
		problems = append(problems, Problem{Row: row.Number, Field: Field(p.Field), Reason: i18n.M(ctx, p.Message)})
	}
	return problems
}

func find(tx *database.Tx, actor models.Actor, id models.ID) (models.Sheet, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return models.Sheet{}, err
	}
	return database.One[models.Sheet](policies.Sheets(tx, actor).
		Where("id = ? AND (state <> ? OR due_at > ?)", ticket(id).sheet(), models.SheetMatching, tx.Now))
}

func rowsIn(tx *database.Tx, sheet models.ID, state models.RowState) *gorm.DB {
	return tx.Model(&models.SheetRow{}).Where("sheet_id = ? AND state = ?", sheet, state)
}
