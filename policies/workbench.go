package policies

import (
	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

// Examples selects the community's own worked examples that the actor may see.
func Examples(tx *database.Tx, actor models.Actor) *gorm.DB {
	return ForMembers(Unmoderated(tx.Model(&models.Example{}), "examples", actor), actor)
}

// Images selects the actor's own images, and those in a report, a finding, an example or a study that the actor may see.
// What is in a quarantined report or example is shown to nobody, its owner included.
func Images(tx *database.Tx, actor models.Actor) *gorm.DB {
	inReports := func(reports *gorm.DB) *gorm.DB {
		return reports.Select("1").
			Joins("JOIN report_revisions ON report_revisions.report_id = reports.id").
			Joins("JOIN report_images ON report_images.revision_id = report_revisions.id").
			Where("report_images.image_id = images.id")
	}
	inExamples := func(examples *gorm.DB) *gorm.DB {
		return examples.Select("1").Joins("JOIN example_images ON example_images.example_id = examples.id").
			Where("example_images.image_id = images.id")
	}
	const shownRevision = "(report_revisions.id = reports.revision_id OR (report_revisions.publishable AND reports.shareable AND EXISTS (?)))"
	banned := []models.ModerationState{models.ModerationQuarantined, models.ModerationPurged}
	return tx.Model(&models.Image{}).Where("images.owner_id IS NOT NULL").
		Where("(images.owner_id = ? OR EXISTS (?) OR EXISTS (?) OR EXISTS (?))",
			actor.ID, inReports(Reports(tx, actor)).Where(shownRevision, FindingsWithRevision(tx)), inExamples(Examples(tx, actor)),
			StudyReplies(tx, actor).Select("1").Where("study_replies.image_id = images.id")).
		Where("NOT EXISTS (?)", inReports(tx.Model(&models.Report{})).Where("reports.moderation IN ?", banned)).
		Where("NOT EXISTS (?)", inExamples(tx.Model(&models.Example{})).Where("examples.moderation IN ?", banned)).
		Where("NOT EXISTS (SELECT 1 FROM study_replies JOIN studies ON studies.id = study_id WHERE image_id = images.id AND studies.moderation IN ?)", banned)
}

// OwnImages narrows Images to the actor's own. What a model made for a study is only stored in its starter's name.
func OwnImages(tx *database.Tx, actor models.Actor) *gorm.DB {
	return Images(tx, actor).Where("images.owner_id = ?", actor.ID).
		Where("NOT EXISTS (SELECT 1 FROM study_replies WHERE image_id = images.id AND collector_id IS NULL)")
}

// Runs selects the actor's own runs. Nobody else's are ever seen.
func Runs(tx *database.Tx, actor models.Actor) *gorm.DB {
	return tx.Model(&models.Run{}).Where("runs.owner_id = ?", actor.ID)
}
