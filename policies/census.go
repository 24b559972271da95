package policies

import (
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

const activeWithin = 90 * 24 * time.Hour

// Members selects the community's members, moderators included.
func Members(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.Member{}).Where("members.role = ? AND members.state = ?", models.RoleMember, models.MemberActive)
}

// Established selects the members who have served the charter's tenure.
func Established(tx *database.Tx) *gorm.DB {
	return Members(tx).Where("members.established_at <= ?", tx.Now)
}

// Moderators selects the members whose term is running.
func Moderators(tx *database.Tx) *gorm.DB {
	return Members(tx).Where("members.moderator_until > ?", tx.Now)
}

// Electorate selects the established members or, if there is none, all members.
func Electorate(tx *database.Tx) (*gorm.DB, error) {
	anyEstablished, err := database.Exists(Established(tx))
	if anyEstablished {
		return Established(tx), err
	}
	return Members(tx), err
}

// Active counts the established members who came within 90 days. Quorums and the minority threshold follow it.
func Active(tx *database.Tx) (int, error) { return database.Count(active(tx)) }

// ActiveUpTo is Active for a caller to whom more than most makes no difference.
func ActiveUpTo(tx *database.Tx, most int) (int, error) {
	return database.Count(tx.Table("(?) counted", active(tx).Select("1").Limit(most)))
}

func active(tx *database.Tx) *gorm.DB {
	return Established(tx).Where("members.active_on >= ?", tx.Now.Add(-activeWithin))
}
