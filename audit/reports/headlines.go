package reports

import (
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/sealing"
	"auditorium/models"
	"auditorium/policies"
)

// Headline is enough of a report to choose it from a list, and costs a fraction of the whole.
type Headline struct {
	ID        models.ID
	Title     string
	Audience  models.Audience
	Recorded  bool
	CreatedAt time.Time
}

// Headlines reads a query that came through the viewer's scope.
func Headlines(query *gorm.DB) (headlines []Headline, err error) {
	err = query.Select("reports.id, reports.audience, reports.recorded, reports.created_at, (SELECT title FROM report_revisions WHERE id = reports.revision_id) AS title" +
		sealing.From("reports.revision_id")).
		Scan(&headlines).Error
	return headlines, err
}

// OwnHeadlines is the actor's latest reports.
func (s *Service) OwnHeadlines(ctx context.Context, actor models.Actor) ([]Headline, error) {
	own := policies.Reports(s.DB.Read(ctx), actor).Where("reports.author_id = ?", actor.ID)
	return Headlines(own.Order("reports.created_at DESC, reports.id DESC").Limit(models.DefaultPageSize))
}

// HeadlinesOf is those of a few reports that the actor may see and has not muted, newest first.
func (s *Service) HeadlinesOf(ctx context.Context, actor models.Actor, ids []models.ID) ([]Headline, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	tx := s.DB.Read(ctx)
	query, err := Unmuted(tx, actor, policies.Reports(tx, actor).Where("reports.id IN ?", ids))
	if err != nil {
		return nil, err
	}
	return Headlines(query.Order("reports.created_at DESC, reports.id DESC"))
}
