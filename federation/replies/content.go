package replies

import (
	"gorm.io/gorm"

	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Content declares outside replies to moderation.
func Content() content.Kind {
	return content.Kind{
		Name: models.TargetReply, Table: "outside_replies",
		Path: func(finding, _ models.ID) string { return models.FindingPath(finding) + "#replies" },
		Text: content.Text{Columns: "t.moderation, t.warning AS title, t.html, t.finding_id AS parent_id", Shared: "NOT t.deleted"},
		Moderation: content.Moderation{
			Visible: func(tx *database.Tx, _ models.Actor) *gorm.DB {
				return policies.UnderFindings(tx, "outside_replies").Where("NOT held")
			},
			Authorless: true,
			// An outside reply and the response that it was recognised as show the same words.
			Twins: `SELECT 'response' AS target_kind, r.id AS target_id FROM responses r JOIN outside_replies o ON r.remote_iri = o.iri WHERE o.id = ?`,
			Purge: func(tx *database.Tx, id models.ID) error {
				return tx.Exec("UPDATE outside_replies SET html = '', warning = '' WHERE id = ?", id).Error
			},
		},
	}
}
