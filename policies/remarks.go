package policies

import (
	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

// Remarks selects the remarks on proposals that the actor may see.
func Remarks(tx *database.Tx, actor models.Actor) *gorm.DB {
	return ForMembers(Unmoderated(tx.Model(&models.Remark{}), "remarks", actor), actor)
}
