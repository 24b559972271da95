// Package accounts proves who someone is: passwords, passkeys, sign-ins, API tokens and recovery codes.
package accounts

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"auditorium/internal/database"
	"auditorium/models"
)

// Service signs people in and out.
type Service struct {
	db        *database.DB
	site      models.Site
	mailboxes Mailboxes
	// hashing bounds the memory that a burst of sign-ins can take.
	hashing chan struct{}
}

// Mailboxes is the other way back into an account, which a new password must close to whoever had the old one.
type Mailboxes interface {
	EndResetLink(tx *database.Tx, member models.ID) error
	Forget(tx *database.Tx, member models.ID) error
}

// New makes the service.
func New(db *database.DB, site models.Site, mailboxes Mailboxes) *Service {
	return &Service{db: db, site: site, mailboxes: mailboxes, hashing: make(chan struct{}, 2)}
}

// NewSecret draws 130 random bits, and the hash under which to store them. That is too many to guess, so the hash can be fast.
func NewSecret() (secret, hash string) {
	secret = strings.ToLower(rand.Text())
	return secret, HashSecret(secret)
}

// HashSecret is the stored form of a secret from NewSecret.
func HashSecret(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}
