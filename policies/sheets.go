package policies

import (
	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

// Sheets selects the actor's own spreadsheets. Nobody else's are ever seen.
func Sheets(tx *database.Tx, actor models.Actor) *gorm.DB {
	return tx.Model(&models.Sheet{}).Where("sheets.member_id = ?", actor.ID)
}
