package descriptions

import (
	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/sealing"
	"auditorium/models"
	"auditorium/policies"
)

// linkedRevisions selects the latest revisions, as r, of the descriptions' reports that the actor may see.
func linkedRevisions(tx *database.Tx, actor models.Actor, descriptions ...models.ID) *gorm.DB {
	return policies.Reports(tx, actor).
		Joins("JOIN description_reports link ON link.report_id = reports.id JOIN report_revisions r ON r.id = reports.revision_id").
		Where("link.description_id IN ?", descriptions)
}

// linkedReports is, for each description, the labels of the linked reports that the actor may see.
func linkedReports(tx *database.Tx, actor models.Actor, descriptions []models.ID) (map[models.ID][]models.ReportRevision, error) {
	type link struct {
		description models.ID
		models.ReportRevision
	}
	links, err := database.Scan(linkedRevisions(tx, actor, descriptions...).Order("link.created_at, link.report_id").
		Select("link.description_id, r.report_id, r.system, r.severity, r.harm_tags, r.group_tags"+sealing.From("r.id")),
		func(l *link) []any {
			return []any{&l.description, &l.ReportID, &l.System, &l.Severity, database.JSON(&l.HarmTags), database.JSON(&l.GroupTags)}
		})
	linked := map[models.ID][]models.ReportRevision{}
	for _, l := range links {
		linked[l.description] = append(linked[l.description], l.ReportRevision)
	}
	return linked, err
}
