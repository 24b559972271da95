package overview

import (
	"time"

	"gorm.io/gorm"

	"auditorium/audit/reports"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// News is the latest of each kind that the caller may see.
type News struct {
	Reports      []Headline `json:"reports"`
	Descriptions []Headline `json:"descriptions"`
	Findings     []Headline `json:"findings"`
}

// Headline is enough of something to decide whether to open it.
type Headline struct {
	ID        models.ID       `json:"id"`
	URL       string          `json:"url"`
	Path      string          `json:"-"`
	Title     string          `json:"title"`
	Audience  models.Audience `json:"audience,omitempty" doc:"A report's."`
	Standing  models.Standing `json:"standing,omitempty" doc:"A description's or a finding's."`
	Origin    string          `json:"origin,omitempty" doc:"The community that published a finding."`
	CreatedAt time.Time       `json:"created_at"`
}

func (s *Service) news(tx *database.Tx, actor models.Actor) (news News, err error) {
	// Even the actor's own private reports are left out, as home is the page most often open in front of others.
	shared, err := reports.Unmuted(tx, actor, policies.Reports(tx, actor).Where("reports.audience <> ?", models.AudiencePrivate))
	if err != nil {
		return News{}, err
	}
	news.Reports, err = s.headlines(models.ReportPath, shared.Joins("JOIN report_revisions r ON r.id = reports.revision_id").
		Select("reports.id, reports.audience, reports.created_at, r.title").Order("reports.created_at DESC, reports.id DESC"))
	if err != nil {
		return News{}, err
	}
	news.Descriptions, err = s.headlines(models.DescriptionPath, policies.Descriptions(tx, actor).
		Joins("JOIN description_versions v ON v.id = descriptions.version_id").
		Select("descriptions.id, descriptions.created_at, v.title, v.standing").
		Order("descriptions.created_at DESC, descriptions.id DESC"))
	if err != nil {
		return News{}, err
	}
	published, err := s.Findings.Summaries(tx.Context(), findings.Filter{}, models.Paging{Limit: shown})
	news.Findings = database.Map(published.Items, func(f *findings.Summary) Headline {
		return Headline{
			ID: f.ID, URL: f.URL, Path: models.FindingPath(f.ID), Title: f.Title, Standing: f.Standing, Origin: f.Origin.Name, CreatedAt: f.PublishedAt,
		}
	})
	return news, err
}

func (s *Service) headlines(path func(models.ID) string, query *gorm.DB) ([]Headline, error) {
	var rows []Headline
	err := query.Limit(shown).Scan(&rows).Error
	for i, row := range rows {
		rows[i].Path, rows[i].URL = path(row.ID), s.Site.URL(path(row.ID))
	}
	return rows, err
}
