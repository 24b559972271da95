package reports

import (
	"auditorium/audit/catalog"
	"auditorium/internal/database"
	"auditorium/models"
)

// Refile files anew the reports that are under a system's id or a tag, after moderators merged it or undid a merge.
func Refile(tx *database.Tx, kind models.MergeKind, name string) error {
	filed := tx.Model(&models.Report{}).Where("system_id = ?", name)
	if kind == models.MergeTags {
		filed = tx.Model(&models.Report{}).Where("id IN (SELECT report_id FROM report_tags WHERE tag = ?)", name)
	}
	ids, err := database.Column[models.ID](filed, "id")
	if err != nil {
		return err
	}
	merges, err := catalog.LoadMerges(tx)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if err := refile(tx, merges, id); err != nil {
			return err
		}
	}
	return nil
}

func refile(tx *database.Tx, merges catalog.Merges, id models.ID) error {
	report, err := database.One[models.Report](tx.Where("id = ?", id))
	if err != nil {
		return err
	}
	revision, err := Latest(tx, report)
	if err != nil {
		return err
	}
	tags, err := classifyDiscreetly(tx, &report, revision.ReportContent, merges)
	if err != nil {
		return err
	}
	if err := tx.Select("system_id", "severity", "facets").UpdateColumns(&report).Error; err != nil {
		return err
	}
	return replaceTags(tx, id, tags)
}

func replaceTags(tx *database.Tx, report models.ID, tags []models.ReportTag) error {
	if err := tx.Where("report_id = ?", report).Delete(&models.ReportTag{}).Error; err != nil {
		return err
	}
	return database.CreateAll(tx, tags)
}
