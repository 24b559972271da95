// Package reports keeps members' accounts of harm, with their audience, anonymity and consent.
package reports

import (
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/audit/catalog"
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
	// Link ties a new report to a description. It is the descriptions package's step, which imports this one.
	Link func(tx *database.Tx, actor models.Actor, description, report models.ID) error
}

// Report is a report as one viewer may see it.
type Report struct {
	ID  models.ID `json:"id"`
	URL string    `json:"url"`
	models.ReportContent
	SystemID  models.SystemID `json:"system_id"`
	Developer string          `json:"developer,omitempty"`
	models.Byline
	Audience  models.Audience `json:"audience"`
	Shareable bool            `json:"shareable"`
	Credit    bool            `json:"credit"`
	Hidden    bool            `json:"hidden,omitempty" doc:"A moderator hid it, and only its author sees it."`
	Revision  int             `json:"revision"`
	CreatedAt time.Time       `json:"created_at"`
	UpdatedAt time.Time       `json:"updated_at"`
}

// Filter narrows a list of reports.
type Filter struct {
	System      string     `query:"system" doc:"A system's name or id."`
	Tag         models.Tag `query:"tag"`
	Description models.ID  `query:"description" doc:"Only those linked to this description."`
	Mine        bool       `query:"mine"`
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

// List is the reports that the actor may see, newest first.
func (s *Service) List(ctx context.Context, actor models.Actor, filter Filter, paging models.Paging) (models.Page[Report], error) {
	tx := s.DB.Read(ctx)
	order := database.Order[models.Report]{Table: "reports", Key: func(r models.Report) (time.Time, models.ID) { return r.CreatedAt, r.ID }}
	return database.List(filter.apply(tx, actor), order, paging, func(rows []models.Report) ([]Report, error) { return s.Views(tx, actor, rows) })
}

// Find is the record of a report that the actor may see.
func Find(tx *database.Tx, actor models.Actor, id models.ID) (models.Report, error) {
	return database.One[models.Report](policies.Reports(tx, actor).Where("reports.id = ?", id))
}

func (f Filter) apply(tx *database.Tx, actor models.Actor) *gorm.DB {
	query := policies.Reports(tx, actor)
	if f.System != "" {
		query = query.Where("reports.system_id = ?", catalog.Resolve(f.System).ID)
	}
	if f.Tag != "" {
		query = query.Where("reports.id IN (SELECT report_id FROM report_tags WHERE tag = ?)", catalog.Normalize(f.Tag))
	}
	if f.Description != "" {
		description := policies.Descriptions(tx, actor).Select("id").Where("id = ?", f.Description)
		query = query.Where("reports.id IN (SELECT report_id FROM description_reports WHERE description_id IN (?))", description)
	}
	if f.Mine {
		query = query.Where("reports.author_id = ?", actor.ID)
	}
	return query
}

// Views shows records that came through the actor's scope.
func (s *Service) Views(tx *database.Tx, actor models.Actor, rows []models.Report) ([]Report, error) {
	latest := database.Map(rows, func(r models.Report) models.ID { return r.RevisionID })
	revisions, err := database.Keyed(tx.Where("id IN ?", latest), func(r models.ReportRevision) models.ID { return r.ID })
	if err != nil {
		return nil, err
	}
	bylines, err := policies.LoadBylines(tx, actor, rows)
	return database.Map(rows, func(row models.Report) Report {
		revision := revisions[row.RevisionID]
		return Report{
			ID: row.ID, URL: s.Site.URL(models.ReportPath(row.ID)), ReportContent: revision.ReportContent,
			SystemID: row.SystemID, Developer: catalog.Resolve(revision.System).Developer, Byline: bylines.Of(row.Authorship),
			Audience: row.Audience, Shareable: row.Shareable, Credit: row.Credit, Hidden: row.Moderation == models.ModerationHidden,
			Revision: revision.Number, CreatedAt: row.CreatedAt, UpdatedAt: row.UpdatedAt,
		}
	}), err
}

func (s *Service) view(tx *database.Tx, actor models.Actor, report models.Report) (Report, error) {
	return database.Only(s.Views(tx, actor, []models.Report{report}))
}
