package members

import (
	"gorm.io/gorm"

	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Content declares members, of whose conduct one can complain. A member cannot be hidden or purged.
func Content() content.Kind {
	return content.Kind{
		Name: models.TargetMember, Table: "members", Path: content.OwnPage(models.MemberPath),
		Text: content.Text{Columns: "t.id AS author_id, t.handle AS title, 'visible' AS moderation", Shared: "t.state = 'active'"},
		Moderation: content.Moderation{
			Visible: func(tx *database.Tx, actor models.Actor) *gorm.DB {
				return policies.ForMembers(tx.Model(&models.Member{}), actor)
			},
		},
	}
}
