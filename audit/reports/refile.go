package reports

import (
	"slices"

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
	revisions, err := database.All[models.ReportRevision](
		tx.Select("report_id", "system", "harm_tags", "group_tags").Where("id IN (?)", filed.Select("revision_id")))
	if err != nil {
		return err
	}
	merges, err := catalog.LoadMerges(tx)
	if err != nil {
		return err
	}
	for _, revision := range revisions {
		if err := fileUnder(tx, merges, revision); err != nil {
			return err
		}
	}
	return nil
}

// fileUnder repeats the system and tags of a report's latest revision where lists filter and count by them.
func fileUnder(tx *database.Tx, merges catalog.Merges, revision models.ReportRevision) error {
	report := revision.ReportID
	if err := tx.Model(&models.Report{ID: report}).UpdateColumn("system_id", merges.System(revision.System)).Error; err != nil {
		return err
	}
	if err := tx.Where("report_id = ?", report).Delete(&models.ReportTag{}).Error; err != nil {
		return err
	}
	rows := func(kind models.TagKind, tags []models.Tag) []models.ReportTag {
		distinct := slices.Compact(slices.Sorted(slices.Values(database.Map(tags, merges.Tag))))
		return database.Map(distinct, func(tag models.Tag) models.ReportTag { return models.ReportTag{ReportID: report, Kind: kind, Tag: tag} })
	}
	return database.CreateAll(tx, slices.Concat(rows(models.TagHarm, revision.HarmTags), rows(models.TagGroup, revision.GroupTags)))
}
