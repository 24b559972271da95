// Package moderation takes complaints, carries out what moderators decide, and puts that before a jury on appeal.
//
// It knows who wrote anonymous content, in order to tell them and to let them appeal. No view, error or ledger entry
// that anyone else can read depends on who that is, or on whether they are still a member.
package moderation

import (
	"auditorium/audit/images"
	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
)

// Service moderates.
type Service struct {
	DB      *database.DB
	Jobs    *jobs.Queue
	Site    models.Site
	Policy  *policies.Policy
	Reports *reports.Service
	Images  *images.Service
}

// AppealPending reports whether the member waits for a jury, which holds up their removal. An appeal about anonymous
// content does not count, since the delay would show whose it is.
func AppealPending(tx *database.Tx, member models.ID) (bool, error) {
	return database.Exists(tx.Model(&models.Appeal{}).Joins("JOIN moderation_acts ON moderation_acts.id = appeals.act_id").
		Where("appeals.state = ? AND moderation_acts.member_id = ? AND NOT moderation_acts.anonymous", models.AppealPending, member))
}

func moderators(tx *database.Tx) ([]models.ID, error) {
	return database.Column[models.ID](policies.Moderators(tx), "id")
}
