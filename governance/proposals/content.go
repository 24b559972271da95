package proposals

import (
	"gorm.io/gorm"

	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Content declares the case that a proposer makes to moderation.
func Content() content.Kind {
	return content.Kind{
		Name: models.TargetProposal, Table: "proposals", Path: content.OwnPage(models.ProposalPath),
		Text: content.Text{
			Columns: "t.proposer_id AS author_id, t.moderation, t.reason AS text", Shared: "(t.proposer_id IS NOT NULL OR t.reason <> '')",
		},
		Moderation: content.Moderation{
			Visible: func(tx *database.Tx, actor models.Actor) *gorm.DB {
				return policies.ForMembers(tx.Model(&models.Proposal{}).Where("moderation = ?", models.ModerationVisible), actor)
			},
			Purge: func(tx *database.Tx, id models.ID) error {
				return tx.Exec("UPDATE proposals SET reason = '' WHERE id = ?", id).Error
			},
		},
	}
}

// RemarkContent declares remarks on votes to moderation.
func RemarkContent() content.Kind {
	return content.Kind{
		Name: models.TargetRemark, Table: "remarks", Path: models.RemarkPath,
		Text: content.Text{Columns: content.Signed + "t.text, t.proposal_id AS parent_id"},
		Moderation: content.Moderation{
			Visible: policies.Remarks,
			Purge: func(tx *database.Tx, id models.ID) error {
				return tx.Exec("UPDATE remarks SET text = '' WHERE id = ?", id).Error
			},
		},
	}
}
