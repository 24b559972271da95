package policies

import (
	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

// Webhooks selects the actor's own webhooks.
func Webhooks(tx *database.Tx, actor models.Actor) *gorm.DB {
	return tx.Model(&models.Webhook{}).Where("webhooks.owner_id = ?", actor.ID)
}

// SavedFilters selects the actor's own saved filters.
func SavedFilters(tx *database.Tx, actor models.Actor) *gorm.DB {
	return tx.Model(&models.SavedFilter{}).Where("saved_filters.owner_id = ?", actor.ID)
}

// DeskFields selects what the team has noted about findings. The team is the instance's members.
func DeskFields(tx *database.Tx, actor models.Actor) *gorm.DB {
	return tx.Model(&models.DeskField{}).Where("? AND desk_fields.value <> ''", actor.IsMember())
}
