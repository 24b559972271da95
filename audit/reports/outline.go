package reports

import (
	"context"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Outline says which parts of a report's page are worth reading. A part may still be empty for this reader, so this is never shown.
type Outline struct{ Postscripts, Retries bool }

// Outline takes one query.
func (s *Service) Outline(ctx context.Context, actor models.Actor, id models.ID) (Outline, error) {
	columns := database.Any("postscripts", "report_id = reports.id") + ", " + database.Any("reports retry", "retry.retry_of = reports.id")
	return database.Only(database.Scan(policies.Reports(s.DB.Read(ctx), actor).Where("reports.id = ?", id).Select(columns),
		func(o *Outline) []any { return []any{&o.Postscripts, &o.Retries} }))
}
