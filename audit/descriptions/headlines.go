package descriptions

import (
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Headline is enough of a description to choose it from a list. Unlike the whole, it needs none of the linked reports.
type Headline struct {
	ID          models.ID
	Title, Text string
	Standing    models.Standing
	CreatedAt   time.Time
}

// Headlines reads a query that came through the viewer's scope, newest first.
func Headlines(query *gorm.DB) (headlines []Headline, err error) {
	err = query.Joins("JOIN description_versions v ON v.id = descriptions.version_id").
		Select("descriptions.id, descriptions.created_at, v.title, v.text, v.standing").
		Order("descriptions.created_at DESC, descriptions.id DESC").Scan(&headlines).Error
	return headlines, err
}

// LinkedTo is the descriptions of a report.
func (s *Service) LinkedTo(ctx context.Context, actor models.Actor, report models.ID) ([]Headline, error) {
	return Headlines(linkedTo(s.DB.Read(ctx), actor, report).Limit(models.MaxPageSize))
}

func linkedTo(tx *database.Tx, actor models.Actor, report models.ID) *gorm.DB {
	visible := policies.Reports(tx, actor).Select("id").Where("id = ?", report)
	return policies.Descriptions(tx, actor).Where("descriptions.id IN (SELECT description_id FROM description_reports WHERE report_id IN (?))", visible)
}
