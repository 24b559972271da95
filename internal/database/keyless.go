package database

import "auditorium/internal/sealing"

// Keyless is the same handle without its caller's keys. It can seal, and opens nothing.
func (tx *Tx) Keyless() *Tx {
	bare := *tx
	bare.DB = tx.WithContext(sealing.WithKeyring(tx.Context()))
	return &bare
}
