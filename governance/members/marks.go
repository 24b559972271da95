package members

import (
	"auditorium/internal/database"
	"auditorium/models"
)

// SetSuspended records whether any suspension of the member is in force.
func SetSuspended(tx *database.Tx, member models.ID, suspended bool) error {
	return tx.Model(&models.Member{}).Where("id = ?", member).Update("suspended", suspended).Error
}

// SetAnonymousBars records how many sanctions keep the member from posting anonymously.
func SetAnonymousBars(tx *database.Tx, member models.ID, count int) error {
	return tx.Model(&models.Member{}).Where("id = ?", member).Update("anonymous_bars", count).Error
}

// DismissGuide records that the member has put away a guide on Home: "welcome" or "checklist".
func DismissGuide(tx *database.Tx, member models.ID, guide string) error {
	return tx.Model(&models.Member{}).Where("id = ?", member).Update(guide+"_dismissed", true).Error
}
