package delivery

import (
	"auditorium/internal/database"
	"auditorium/models"
)

// Hold keeps every delivery that is queued so far from being sent, until Release. Those queued later go out as usual.
//
// It is for a restore, which brings back no jobs, and so it also ends their leases.
func Hold(tx *database.Tx) error {
	if err := tx.Model(&models.Delivery{}).Where("NOT held").Update("held", true).Error; err != nil {
		return err
	}
	return tx.Model(&models.Peer{}).Where("lease IS NOT NULL").Updates(map[string]any{"lease": nil, "due_at": tx.Now}).Error
}

// Held counts the deliveries that wait for Release.
func Held(tx *database.Tx) (int, error) {
	return database.Count(tx.Model(&models.Delivery{}).Where("held"))
}

// Release lets the held deliveries be sent, or else drops them, and returns how many there were.
func Release(tx *database.Tx, send bool) (int, error) {
	held := tx.Model(&models.Delivery{}).Where("held")
	if send {
		held = held.Update("held", false)
	} else {
		held = held.Delete(&models.Delivery{})
	}
	return int(held.RowsAffected), held.Error
}
