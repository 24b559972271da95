package reports

import (
	"slices"

	"auditorium/audit/catalog"
	"auditorium/internal/lists"
	"auditorium/models"
)

// Classify sets what lists filter the report by and what charts count it under, and returns the rows of its tags.
func Classify(report *models.Report, content models.ReportContent, merges catalog.Merges) []models.ReportTag {
	report.SystemID, report.Severity = merges.System(content.System), content.Severity
	tags := tagRows(*report, lists.Map(content.HarmTags, merges.Tag), lists.Map(content.GroupTags, merges.Tag))
	report.Facets = facets(*report, tags)
	return tags
}

// tagRows has each tag once, and the theme above each sub-type.
func tagRows(report models.Report, harms, groups []models.Tag) []models.ReportTag {
	var rows []models.ReportTag
	add := func(kind models.TagKind, tag models.Tag) {
		if !slices.ContainsFunc(rows, func(row models.ReportTag) bool { return row.Tag == tag }) {
			rows = append(rows, models.ReportTag{ReportID: report.ID, Kind: kind, Tag: tag, CreatedAt: report.CreatedAt})
		}
	}
	for _, tag := range harms {
		add(models.TagHarm, tag)
	}
	for _, tag := range groups {
		add(models.TagGroup, tag)
	}
	for _, tag := range slices.Concat(harms, groups) {
		if theme, ok := catalog.ThemeOf(tag); ok {
			add(models.TagHarm, theme)
		}
	}
	return rows
}

func facets(report models.Report, tags []models.ReportTag) []models.Facet {
	found := []models.Facet{{Kind: models.FacetAll}, {Kind: models.FacetSystem, Name: string(report.SystemID)}}
	if report.DriveID != "" {
		found = append(found, models.DayFacet(report.CreatedAt))
	}
	for _, row := range tags {
		found = append(found, models.Facet{Kind: facetKind(row), Name: string(row.Tag)})
		if theme, _ := catalog.ThemeOf(row.Tag); theme != row.Tag {
			continue
		}
		for _, other := range tags {
			if slices.Contains(catalog.Groups(), other.Tag) {
				found = append(found, models.PairFacet(row.Tag, other.Tag))
			}
		}
	}
	return found
}

func facetKind(row models.ReportTag) models.FacetKind {
	switch {
	case catalog.BuiltIn(row.Tag):
		return models.FacetTag
	case row.Kind == models.TagHarm:
		return models.FacetOwnHarm
	}
	return models.FacetOwnGroup
}
