package responses

import (
	"gorm.io/gorm"

	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Content declares practitioners' responses to moderation.
func (s *Service) Content() content.Kind {
	return content.Kind{
		Name: models.TargetResponse, Table: "responses", Path: onFinding,
		Text: content.Text{Columns: content.Signed + "t.version AS title, t.text, t.finding_id AS parent_id", Shared: "NOT t.withdrawn"},
		Moderation: content.Moderation{
			Visible: func(tx *database.Tx, _ models.Actor) *gorm.DB {
				return policies.UnderFindings(tx, "responses").Where("NOT held AND NOT withdrawn")
			},
			// An outside reply and the response that it was recognised as show the same words.
			Twins:        `SELECT 'reply' AS target_kind, o.id AS target_id FROM outside_replies o JOIN responses r ON r.remote_iri = o.iri WHERE r.id = ?`,
			StateChanged: s.recallIfHidden,
			Purge: func(tx *database.Tx, id models.ID) error {
				return tx.Exec("UPDATE responses SET text = '', version = '' WHERE id = ?", id).Error
			},
		},
	}
}

// FollowupContent declares members' answers and retests to moderation.
func FollowupContent() content.Kind {
	return content.Kind{
		Name: models.TargetFollowup, Table: "followups", Path: onFinding,
		// None is ever shown with a byline, so a sanction must treat each as anonymous.
		Text: content.Text{Columns: "t.author_id, TRUE AS anonymous, t.moderation, t.text, t.finding_id AS parent_id"},
		Moderation: content.Moderation{
			Visible: func(tx *database.Tx, actor models.Actor) *gorm.DB {
				return policies.ForMembers(policies.UnderFindings(tx, "followups"), actor)
			},
			Purge: func(tx *database.Tx, id models.ID) error {
				return tx.Exec("UPDATE followups SET text = '' WHERE id = ?", id).Error
			},
		},
	}
}

func onFinding(finding, _ models.ID) string { return models.FindingPath(finding) + "#responses" }

// recallIfHidden has another community drop a response that was sent to it from here, and has now been taken out of view.
func (s *Service) recallIfHidden(tx *database.Tx, id models.ID) error {
	sent, err := database.Exists(tx.Model(&models.Response{}).Where("id = ? AND moderation <> ?", id, models.ModerationVisible).
		Where("finding_id IN (SELECT id FROM findings WHERE remote_iri <> '')"))
	if !sent {
		return err
	}
	return s.Jobs.Enqueue(tx, models.FederateResponse{Response: id})
}
