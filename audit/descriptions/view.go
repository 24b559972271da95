package descriptions

import (
	"slices"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Views shows records that came through the actor's scope.
func (s *Service) Views(tx *database.Tx, actor models.Actor, rows []models.Description) ([]Description, error) {
	var ids, versionIDs []models.ID
	for _, row := range rows {
		ids, versionIDs = append(ids, row.ID), append(versionIDs, row.VersionID, row.LatestVersionID)
	}
	versions, err := database.Keyed(tx.Where("id IN ?", versionIDs), func(v models.DescriptionVersion) models.ID { return v.ID })
	if err != nil {
		return nil, err
	}
	reports, err := linkedReports(tx, actor, ids)
	if err != nil {
		return nil, err
	}
	tallies, err := talliesOf(tx, ids)
	if err != nil {
		return nil, err
	}
	bylines, err := policies.LoadBylines(tx, actor, rows)
	return lists.Map(rows, func(row models.Description) Description {
		linked := reports[row.ID]
		view := Description{
			ID: row.ID, URL: s.Site.URL(models.DescriptionPath(row.ID)), Version: viewVersion(versions[row.VersionID], linked),
			Byline: bylines.Of(row.Authorship), Credit: row.Credit, Dissents: tallies[row.ID].dissents, Finding: tallies[row.ID].finding,
			Reports: lists.Map(linked, func(r models.ReportRevision) models.ID { return r.ReportID }),
			Hidden:  row.Moderation == models.ModerationHidden, Withdrawn: row.Withdrawn, CreatedAt: row.CreatedAt,
		}
		if row.LatestVersionID != row.VersionID {
			view.Pending = new(viewVersion(versions[row.LatestVersionID], linked))
		}
		return view
	}), err
}

type tally struct {
	id, finding models.ID
	dissents    int
}

func talliesOf(tx *database.Tx, ids []models.ID) (map[models.ID]tally, error) {
	rows, err := database.Scan(tx.Table("descriptions").Where("id IN ?", ids).
		Select("id, (?), (SELECT count(*) FROM dissents WHERE "+ofIt+" AND parent_id IS NULL AND NOT withdrawn)",
			policies.Findings(tx).Select("max(findings.id)").Where(ofIt)),
		func(t *tally) []any { return []any{&t.id, &t.finding, &t.dissents} })
	tallies := make(map[models.ID]tally, len(rows))
	for _, row := range rows {
		tallies[row.id] = row
	}
	return tallies, err
}

func (s *Service) view(tx *database.Tx, actor models.Actor, description models.Description) (Description, error) {
	return database.Only(s.Views(tx, actor, []models.Description{description}))
}

func viewVersion(version models.DescriptionVersion, reports []models.ReportRevision) Version {
	version.Labels = Inherit(version.Labels, reports)
	return Version{
		Number: version.Number, DescriptionContent: version.DescriptionContent,
		Standing: version.Standing, AcceptedAt: version.AcceptedAt, WrittenAt: version.CreatedAt,
	}
}

// Inherit fills the labels that a description left empty from the given reports, which must be ones that the reader may see.
func Inherit(own models.Labels, reports []models.ReportRevision) models.Labels {
	var theirs models.Labels
	for _, report := range reports {
		theirs.Systems = append(theirs.Systems, report.System)
		theirs.HarmTags = append(theirs.HarmTags, report.HarmTags...)
		theirs.GroupTags = append(theirs.GroupTags, report.GroupTags...)
		if slices.Index(models.Severities(), report.Severity) > slices.Index(models.Severities(), theirs.Severity) {
			theirs.Severity = report.Severity
		}
	}
	if own.Severity == "" {
		own.Severity = theirs.Severity
	}
	own.Systems = orDistinct(own.Systems, theirs.Systems)
	own.HarmTags = orDistinct(own.HarmTags, theirs.HarmTags)
	own.GroupTags = orDistinct(own.GroupTags, theirs.GroupTags)
	return own
}

func orDistinct[T ~string](own, fallback []T) []T {
	if len(own) > 0 {
		return own
	}
	slices.Sort(fallback)
	return slices.Compact(fallback)
}
