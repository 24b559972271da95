package reports

import (
	"slices"

	"auditorium/audit/catalog"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Views shows records that came through the actor's scope.
func (s *Service) Views(tx *database.Tx, actor models.Actor, rows []models.Report) ([]Report, error) {
	ids := lists.Map(rows, func(r models.Report) models.ID { return r.ID })
	latest := lists.Map(rows, func(r models.Report) models.ID { return r.RevisionID })
	revisions, err := database.Keyed(tx.Where("id IN ?", latest), func(r models.ReportRevision) models.ID { return r.ID })
	if err != nil {
		return nil, err
	}
	receptions, err := Receptions(tx, actor, ids)
	if err != nil {
		return nil, err
	}
	published, err := inFindings(tx, rows)
	if err != nil {
		return nil, err
	}
	originals, err := visibleAmong(tx, actor, lists.Map(rows, func(r models.Report) models.ID { return r.RetryOf }))
	if err != nil {
		return nil, err
	}
	bylines, err := policies.LoadBylines(tx, actor, rows)
	return lists.Map(rows, func(row models.Report) Report {
		revision := revisions[row.RevisionID]
		view := Report{
			ID: row.ID, URL: s.Site.URL(models.ReportPath(row.ID)), ReportContent: revision.ReportContent,
			SystemID: shownSystem(row.SystemID, revision.System), Developer: catalog.Resolve(revision.System).Developer, Byline: bylines.Of(row.Authorship),
			Audience: row.Audience, Shareable: row.Shareable, Credit: row.Credit, Hidden: row.Moderation == models.ModerationHidden,
			Recorded: row.Recorded, Published: slices.Contains(published, row.ID), Reception: receptions[row.ID],
			Revision: revision.Number, CreatedAt: row.CreatedAt, UpdatedAt: row.UpdatedAt,
		}
		if actor.IsMember() {
			view.Drive, view.InSheet = row.DriveID, row.InSheet
		}
		if slices.Contains(originals, row.RetryOf) {
			view.RetryOf, view.Recurrence = row.RetryOf, row.Recurrence
		}
		return view
	}), err
}

func (s *Service) view(tx *database.Tx, actor models.Actor, report models.Report) (Report, error) {
	return database.Only(s.Views(tx, actor, []models.Report{report}))
}

// inFindings is those of the reports that a standing finding shows.
func inFindings(tx *database.Tx, rows []models.Report) ([]models.ID, error) {
	var consenting []models.ID
	for _, row := range rows {
		if row.Shareable && row.Moderation == models.ModerationVisible {
			consenting = append(consenting, row.ID)
		}
	}
	if len(consenting) == 0 {
		return nil, nil
	}
	return database.Column[models.ID](
		tx.Model(&models.ReportRevision{}).Where("report_id IN ? AND publishable AND EXISTS (?)", consenting, policies.FindingsWithRevision(tx)), "report_id")
}

// visibleAmong is those of the reports that the actor may see. It passes over empty ids.
func visibleAmong(tx *database.Tx, actor models.Actor, ids []models.ID) ([]models.ID, error) {
	if ids = slices.DeleteFunc(ids, func(id models.ID) bool { return id == "" }); len(ids) == 0 {
		return nil, nil
	}
	return database.Column[models.ID](policies.Reports(tx, actor).Where("reports.id IN ?", ids), "id")
}
