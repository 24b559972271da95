package peers

import (
	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
)

// TellModerators points them to something that has come from outside. One who has yet to see the last such notice
// gets no other, so a stranger cannot flood them.
func TellModerators(tx *database.Tx, kind models.NoticeKind, path string) error {
	moderators, err := database.Column[models.ID](policies.Moderators(tx).
		Where("NOT EXISTS (SELECT 1 FROM notifications WHERE member_id = members.id AND kind = ? AND NOT seen)", kind), "id")
	if err != nil {
		return err
	}
	return notify.Send(tx, kind, path, moderators...)
}
