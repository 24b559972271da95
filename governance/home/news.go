package home

import (
	"time"

	"gorm.io/gorm"

	"auditorium/audit/descriptions"
	"auditorium/audit/reports"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/lists"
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
	shared, err := sharedReports(tx, actor)
	if err != nil {
		return News{}, err
	}
	news.Reports, err = reportHeadlines(s.Site, shared.Order("reports.created_at DESC, reports.id DESC").Limit(shown))
	if err != nil {
		return News{}, err
	}
	news.Descriptions, err = descriptionHeadlines(s.Site, policies.Descriptions(tx, actor).Limit(shown))
	if err != nil {
		return News{}, err
	}
	published, err := s.Findings.Summaries(tx.Context(), findings.Filter{}, models.Paging{Limit: shown})
	news.Findings = lists.Map(published.Items, func(f *findings.Summary) Headline {
		return Headline{
			ID: f.ID, URL: f.URL, Path: models.FindingPath(f.ID), Title: f.Title, Standing: f.Standing, Origin: f.Origin.Name, CreatedAt: f.PublishedAt,
		}
	})
	return news, err
}

// sharedReports leaves out even the actor's own private reports, as home is the page most often open in front of others.
func sharedReports(tx *database.Tx, actor models.Actor) (*gorm.DB, error) {
	return reports.Unmuted(tx, actor, policies.Reports(tx, actor).Where("reports.audience <> ?", models.AudiencePrivate))
}

func reportHeadlines(site models.Site, query *gorm.DB) ([]Headline, error) {
	rows, err := reports.Headlines(query)
	return lists.Map(rows, func(r reports.Headline) Headline {
		path := models.ReportPath(r.ID)
		return Headline{ID: r.ID, URL: site.URL(path), Path: path, Title: r.Title, Audience: r.Audience, CreatedAt: r.CreatedAt}
	}), err
}

func descriptionHeadlines(site models.Site, query *gorm.DB) ([]Headline, error) {
	rows, err := descriptions.Headlines(query)
	return lists.Map(rows, func(d descriptions.Headline) Headline {
		path := models.DescriptionPath(d.ID)
		return Headline{ID: d.ID, URL: site.URL(path), Path: path, Title: d.Title, Standing: d.Standing, CreatedAt: d.CreatedAt}
	}), err
}
