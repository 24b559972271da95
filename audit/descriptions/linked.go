package descriptions

import (
	"encoding/json"
	"errors"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// linkedReports is, for each description, the labels of the linked reports that the actor may see.
// A page of descriptions can have a thousand, so their rows are read without GORM's reflection.
func linkedReports(tx *database.Tx, actor models.Actor, descriptions []models.ID) (map[models.ID][]models.ReportRevision, error) {
	rows, err := policies.Reports(tx, actor).
		Joins("JOIN description_reports link ON link.report_id = reports.id JOIN report_revisions r ON r.id = reports.revision_id").
		Where("link.description_id IN ?", descriptions).Order("link.created_at, link.report_id").
		Select("link.description_id, r.report_id, r.system, r.severity, coalesce(r.harm_tags, 'null'), coalesce(r.group_tags, 'null')").Rows()
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	linked, lists := map[models.ID][]models.ReportRevision{}, tagLists{}
	for rows.Next() {
		var (
			description   models.ID
			report        models.ReportRevision
			harms, groups string
		)
		err := rows.Scan(&description, &report.ReportID, &report.System, &report.Severity, &harms, &groups)
		if err := errors.Join(err, lists.decode(harms, &report.HarmTags), lists.decode(groups, &report.GroupTags)); err != nil {
			return nil, err
		}
		linked[description] = append(linked[description], report)
	}
	return linked, rows.Err()
}

// tagLists decodes each list once, as the reports of one description mostly share theirs.
type tagLists map[string][]models.Tag

func (l tagLists) decode(stored string, tags *[]models.Tag) error {
	if known, found := l[stored]; found {
		*tags = known
		return nil
	}
	err := json.Unmarshal([]byte(stored), tags)
	l[stored] = *tags
	return err
}
