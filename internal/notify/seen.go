package notify

import (
	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

// Remind is Send for a page that gathers things, of which one unseen notification says enough.
func Remind(tx *database.Tx, kind models.NoticeKind, path string, member models.ID) error {
	if told, err := database.Exists(unseen(tx, kind, member)); err != nil || told {
		return err
	}
	return Send(tx, kind, path, member)
}

// Settle marks a member's notifications of one kind as seen, once they have dealt with what those were about.
func Settle(tx *database.Tx, kind models.NoticeKind, member models.ID) error {
	return unseen(tx, kind, member).Update("seen", true).Error
}

func unseen(tx *database.Tx, kind models.NoticeKind, member models.ID) *gorm.DB {
	return tx.Model(&models.Notification{}).Where("member_id = ? AND kind = ? AND NOT seen", member, kind)
}
