package proposals

import (
	"auditorium/internal/database"
	"auditorium/models"
)

// StopWaitingFor takes someone who has left out of the open votes in which they have cast no ballot.
func StopWaitingFor(tx *database.Tx, member models.ID) error {
	return tx.Where("member_id = ? AND choice = ''", member).Delete(&models.Voter{}).Error
}
