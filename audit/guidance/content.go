package guidance

import (
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/models"
)

// Content declares members' adopted copies of findings, which go when the original is purged.
func Content() content.Kind {
	return content.Kind{Table: "adopted_findings", PurgeCopies: map[models.TargetKind]content.Step{
		models.TargetFinding: func(tx *database.Tx, id models.ID) error {
			return tx.Exec("DELETE FROM adopted_findings WHERE finding_id = ?", id).Error
		},
		models.TargetDescription: func(tx *database.Tx, id models.ID) error {
			return tx.Exec("DELETE FROM adopted_findings WHERE finding_id IN (SELECT id FROM findings WHERE description_id = ?)", id).Error
		},
	}}
}
