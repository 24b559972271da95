package dissent

import (
	"auditorium/internal/database"
	"auditorium/models"
)

// Stamp changes with the words, and with how they are signed and shared.
func (d Dissent) Stamp() models.Stamp {
	return models.StampOf(d.Text, d.Anonymous, d.Shareable, d.Credit)
}

// CheckSeen refuses an act on a post that has changed since the actor saw it.
func CheckSeen(tx *database.Tx, row models.Dissent) error {
	return models.CheckSeen(tx.Context(), Dissent{Text: row.Text, Byline: models.Byline{Anonymous: row.Anonymous}, Shareable: row.Shareable, Credit: row.Credit})
}
