package search

import (
	"time"

	"gorm.io/gorm"

	"auditorium/audit/reports"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// reader loads matches through one viewer's scopes.
type reader struct {
	tx        *database.Tx
	actor     models.Actor
	published *findings.Service
}

func (r reader) loaders() map[fulltext.Kind]func([]models.ID) ([]Result, error) {
	return map[fulltext.Kind]func([]models.ID) ([]Result, error){
		fulltext.Report: r.reports, fulltext.Comment: r.comments, fulltext.Description: r.descriptions,
		fulltext.Dissent: r.dissents, fulltext.Finding: r.findings, fulltext.Drive: r.drives,
	}
}

// row is what the kinds' queries select. Each fills the texts that it has.
type row struct {
	ID, ParentID                   models.ID
	Title, Text, Harm, Fix, Detail string
	Graphic                        bool
	Audience, ParentAudience       models.Audience
	CreatedAt                      time.Time
}

func load(query *gorm.DB, columns string, place func(row) (path string, audience models.Audience)) ([]Result, error) {
	var rows []row
	err := query.Select(columns).Scan(&rows).Error
	return lists.Map(rows, func(r row) Result {
		result := Result{ID: r.ID, Title: r.Title, Graphic: r.Graphic, CreatedAt: r.CreatedAt, texts: []string{r.Text, r.Harm, r.Fix, r.Detail}}
		result.Path, result.Audience = place(r)
		return result
	}), err
}

func (r reader) unmutedReports() (*gorm.DB, error) {
	return reports.Unmuted(r.tx, r.actor, policies.Reports(r.tx, r.actor).Joins("JOIN report_revisions v ON v.id = reports.revision_id"))
}

func (r reader) reports(ids []models.ID) ([]Result, error) {
	query, err := r.unmutedReports()
	if err != nil {
		return nil, err
	}
	return load(query.Where("reports.id IN ?", ids),
		"reports.id, v.title, v.observation AS text, v.harm, v.fix, v.context AS detail, v.graphic, reports.audience, reports.created_at",
		func(found row) (string, models.Audience) { return models.ReportPath(found.ID), found.Audience })
}

func (r reader) comments(ids []models.ID) ([]Result, error) {
	query, err := r.unmutedReports()
	if err != nil {
		return nil, err
	}
	return load(query.Joins("JOIN (?) c ON c.report_id = reports.id", policies.Comments(r.tx, r.actor).Where("comments.id IN ?", ids)),
		"c.id, reports.id AS parent_id, v.title, c.text, v.graphic, c.audience, reports.audience AS parent_audience, c.created_at",
		func(found row) (string, models.Audience) {
			return models.CommentPath(found.ParentID, found.ID), policies.Narrowest(found.Audience, found.ParentAudience)
		})
}

func (r reader) worded() *gorm.DB {
	return policies.Descriptions(r.tx, r.actor).Joins("JOIN description_versions v ON v.id = descriptions.version_id")
}

func (r reader) descriptions(ids []models.ID) ([]Result, error) {
	return load(r.worded().Where("descriptions.id IN ?", ids), "descriptions.id, v.title, v.text, v.instead AS fix, descriptions.created_at",
		func(found row) (string, models.Audience) {
			return models.DescriptionPath(found.ID), models.AudienceMembers
		})
}

func (r reader) dissents(ids []models.ID) ([]Result, error) {
	query := r.worded().Joins("JOIN dissents ON dissents.description_id = descriptions.id").Where("dissents.id IN ? AND NOT dissents.withdrawn", ids)
	return load(policies.Unmoderated(query, "dissents", r.actor), "dissents.id, descriptions.id AS parent_id, v.title, dissents.text, dissents.created_at",
		func(found row) (string, models.Audience) {
			return models.DissentPath(found.ParentID, found.ID), models.AudienceMembers
		})
}

func (r reader) drives(ids []models.ID) ([]Result, error) {
	return load(policies.Drives(r.tx, r.actor).Where("drives.id IN ?", ids), "id, title, brief AS text, created_at",
		func(found row) (string, models.Audience) { return models.DrivePath(found.ID), models.AudienceMembers })
}

func (r reader) findings(ids []models.ID) ([]Result, error) {
	rows, err := database.All[models.Finding](policies.Findings(r.tx).Where("findings.id IN ?", ids))
	if err != nil {
		return nil, err
	}
	views, err := r.published.Views(r.tx, rows)
	return lists.Map(views, func(f findings.Finding) Result {
		return Result{
			ID: f.ID, Path: models.FindingPath(f.ID), Title: f.Title, Audience: models.AudiencePublic, CreatedAt: f.PublishedAt,
			texts: []string{f.Text, f.Instead},
		}
	}), err
}
