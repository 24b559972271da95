package policies

import (
	"slices"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/sealing"
	"auditorium/models"
)

// Drafts selects the actor's own unfiled reports.
func Drafts(tx *database.Tx, actor models.Actor) *gorm.DB {
	return tx.Model(&models.ReportDraft{}).Where("report_drafts.author_id = ?", actor.ID)
}

// Drives selects the audit drives that the actor may see.
func Drives(tx *database.Tx, actor models.Actor) *gorm.DB {
	return ForMembers(Unmoderated(tx.Model(&models.Drive{}), "drives", actor), actor)
}

// RunningDrives selects the drives that a report of the actor's can join now.
func RunningDrives(tx *database.Tx, actor models.Actor) *gorm.DB {
	return Drives(tx, actor).Where("drives.starts_at <= ? AND drives.ends_at > ?", tx.Now, tx.Now)
}

// Shelf names the tallies of the shared reports that the actor may see.
func Shelf(actor models.Actor) models.Shelf { return models.Shelf(Narrowest(openTo(actor.Role)...)) }

// CommentPlaces selects the comments whose place in a thread the actor may see, those withdrawn or hidden included.
func CommentPlaces(tx *database.Tx, actor models.Actor) *gorm.DB {
	return commentsOpenTo(tx, actor).Where("EXISTS (?)", Reports(tx, actor).Select("1").Where("reports.id = comments.report_id"))
}

// Comments selects the comments whose words the actor may read.
func Comments(tx *database.Tx, actor models.Actor) *gorm.DB {
	return spoken(CommentPlaces(tx, actor), actor)
}

// CommentsUnder is Comments for a caller who narrows it to reports that came through the actor's scope.
func CommentsUnder(tx *database.Tx, actor models.Actor) *gorm.DB {
	return spoken(commentsOpenTo(tx, actor), actor)
}

func commentsOpenTo(tx *database.Tx, actor models.Actor) *gorm.DB {
	return sealing.WithoutShut(tx.Model(&models.Comment{}), "comments").
		Where("(comments.audience IN ? OR comments.author_id = ?)", openTo(actor.Role), actor.ID)
}

func spoken(comments *gorm.DB, actor models.Actor) *gorm.DB {
	return Unmoderated(comments, "comments", actor).Where("NOT comments.withdrawn")
}

// Narrowest is the audience that all of the given ones include.
func Narrowest(audiences ...models.Audience) models.Audience {
	return slices.MinFunc(audiences, func(a, b models.Audience) int {
		return slices.Index(models.Audiences(), a) - slices.Index(models.Audiences(), b)
	})
}
