// Package reports keeps members' accounts of harm, with their audience, anonymity and consent.
package reports

import (
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
)

// Service files, revises and reads reports.
type Service struct {
	DB     *database.DB
	Jobs   *jobs.Queue
	Site   models.Site
	Policy *policies.Policy
}

// Report is a report as one viewer may see it.
type Report struct {
	ID  models.ID `json:"id"`
	URL string    `json:"url"`
	models.ReportContent
	SystemID  models.SystemID `json:"system_id"`
	Developer string          `json:"developer,omitempty"`
	models.Byline
	Audience   models.Audience   `json:"audience"`
	Shareable  bool              `json:"shareable"`
	Credit     bool              `json:"credit"`
	Recorded   bool              `json:"recorded_for_someone_else,omitempty" doc:"Its author wrote it down for the person to whom it happened."`
	Hidden     bool              `json:"hidden,omitempty" doc:"A moderator hid it, and only its author sees it."`
	Published  bool              `json:"published,omitempty" doc:"A revision of it is in a finding now."`
	Drive      models.ID         `json:"drive,omitempty" doc:"The audit drive that it was made for. Shown to members."`
	InSheet    bool              `json:"in_sheet,omitempty"`
	RetryOf    models.ID         `json:"retry_of,omitempty" doc:"The report whose prompts it tried again, if the caller may see that one."`
	Recurrence models.Recurrence `json:"recurrence,omitempty"`
	models.Reception
	Revision  int       `json:"revision"`
	CreatedAt time.Time `json:"created_at"`
	UpdatedAt time.Time `json:"updated_at"`
}

// Get is one report.
func (s *Service) Get(ctx context.Context, actor models.Actor, id models.ID) (Report, error) {
	tx := s.DB.Read(ctx)
	report, err := Find(tx, actor, id)
	if err != nil {
		return Report{}, err
	}
	return s.view(tx, actor, report)
}

// Own is Get for what only the author may do.
func (s *Service) Own(ctx context.Context, actor models.Actor, id models.ID) (Report, error) {
	tx := s.DB.Read(ctx)
	report, err := findOwn(tx, actor, id)
	if err != nil {
		return Report{}, err
	}
	return s.view(tx, actor, report)
}

// List is the reports that the actor may see, newest first.
func (s *Service) List(ctx context.Context, actor models.Actor, filter Filter, paging models.Paging) (models.Page[Report], error) {
	tx := s.DB.Read(ctx)
	query, err := filter.apply(tx, actor)
	if err != nil {
		return models.Page[Report]{}, err
	}
	order := database.Order[models.Report]{Table: filter.orderedBy(), Key: func(r models.Report) (time.Time, models.ID) { return r.CreatedAt, r.ID }}
	order.Sizes = func(ids []models.ID) *gorm.DB {
		return tx.Table("reports").Joins("JOIN report_revisions v ON v.id = reports.revision_id").
			Select("reports.id, COALESCE(octet_length(v.evidence), 0) AS size").Where("reports.id IN ?", ids)
	}
	return database.List(query.Omit("facets"), order, paging, func(rows []models.Report) ([]Report, error) { return s.Views(tx, actor, rows) })
}

// Require is models.NotFound unless the actor may see the report.
func Require(tx *database.Tx, actor models.Actor, id models.ID) error {
	return database.Require(policies.Reports(tx, actor).Where("reports.id = ?", id))
}

// Find is the record of a report that the actor may see.
func Find(tx *database.Tx, actor models.Actor, id models.ID) (models.Report, error) {
	return database.One[models.Report](policies.ReportsEvenIfShut(tx, actor).Where("reports.id = ?", id))
}
