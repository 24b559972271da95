package reports

import (
	"cmp"
	"slices"
	"strings"

	"auditorium/audit/catalog"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

func systemCounts(tx *database.Tx, viewer models.Actor, shelf models.Shelf) ([]SystemCount, error) {
	tallies, err := largest(tx, shelf, models.FacetSystem)
	if err != nil {
		return nil, err
	}
	ids := lists.Map(tallies, func(t models.ReportTally) models.SystemID { return models.SystemID(t.Name) })
	names, err := systemNames(tx, viewer, ids)
	return lists.Map(tallies, func(t models.ReportTally) SystemCount {
		id := models.SystemID(t.Name)
		return SystemCount{System: id, Name: cmp.Or(names[id], strings.ReplaceAll(t.Name, "-", " ")), Reports: t.Total}
	}), err
}

// systemNames asks the catalogue, and then the latest report about each system that the viewer may read.
// A system has no name if that report was merged into it from another.
func systemNames(tx *database.Tx, viewer models.Actor, ids []models.SystemID) (map[models.SystemID]string, error) {
	names := map[models.SystemID]string{}
	for _, system := range catalog.Systems() {
		names[system.ID] = system.Name
	}
	unlisted := slices.DeleteFunc(slices.Clone(ids), func(id models.SystemID) bool { return names[id] != "" })
	if len(unlisted) == 0 {
		return names, nil
	}
	revisions := tx.Model(&models.ReportRevision{})
	for _, id := range unlisted {
		latest := policies.Reports(tx, viewer).Select("revision_id").Where("system_id = ?", id).Order("created_at DESC, id DESC").Limit(1)
		revisions = revisions.Or("id = (?)", latest)
	}
	spellings, err := database.Column[string](revisions, "system")
	for _, spelling := range spellings {
		system := catalog.Resolve(spelling)
		names[system.ID] = system.Product
	}
	return names, err
}
