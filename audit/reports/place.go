package reports

import (
	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
)

// place puts a new report in its drive, and beside the report that it tried again.
func place(tx *database.Tx, p *models.Problems, actor models.Actor, report *models.Report, filing Filing) error {
	if filing.Drive != "" {
		running, err := database.Exists(policies.RunningDrives(tx, actor).Where("id = ?", filing.Drive))
		if err != nil {
			return err
		}
		if !running {
			p.Add("drive", models.Msg("report.error.drive_not_running"))
		}
		report.DriveID, report.InSheet = filing.Drive, filing.InSheet
	}
	if filing.RetryOf == "" {
		return nil
	}
	original, err := Find(tx, actor, filing.RetryOf)
	if err != nil {
		return models.IfNotFound(err, models.Invalid("retry_of", models.Msg("report.error.no_original")))
	}
	models.OneOf(p, "recurrence", filing.Recurrence, models.Recurrences())
	report.RetryOf, report.Recurrence = original.ID, filing.Recurrence
	return checkRetryAudience(tx, p, *report)
}

// connect links a report that has just been stored, tells whoever it answers, and drops its draft.
func (s *Service) connect(tx *database.Tx, actor models.Actor, report models.Report, filing Filing) error {
	descriptions, err := models.Links("descriptions", filing.Descriptions, models.MaxLinks)
	if err != nil {
		return err
	}
	for _, description := range descriptions {
		if err := linkFiled(tx, actor, description, report.ID); err != nil {
			return err
		}
	}
	if report.RetryOf != "" && report.Audience != models.AudiencePrivate {
		original, err := Find(tx, actor, report.RetryOf)
		if err == nil && !original.By(actor) {
			err = notify.Send(tx, models.NoticeRetry, models.ReportPath(original.ID)+"#retries", original.AuthorID)
		}
		if err != nil {
			return err
		}
	}
	return policies.Drafts(tx, actor).Where("id = ?", filing.Draft).Delete(&models.ReportDraft{}).Error
}
