package models

import "time"

// Site is the instance's public address, with no trailing slash.
type Site string

// URL makes a path absolute.
func (s Site) URL(path string) string { return string(s) + path }

// The pages on which the community's contact is shown, and changed.
const (
	ContactPath      = "/community#contact"
	EditContactsPath = "/charter/contacts"
)

// Instance is the single row that describes this server.
type Instance struct {
	ID int
	// Handle is the community's name in the fediverse.
	Handle string
	// URL is the address at which the instance last served. Once Federated, peers know it and it cannot change.
	URL       Site
	Federated bool
	// SetUpHash is the hash of the set-up link's secret, until SetUpAt.
	SetUpHash      string
	SetUpAt        *time.Time
	CharterVersion int
	// PublicVersion rises with each transaction that changes what outsiders see.
	PublicVersion int64
	// LedgerSeed is the Ed25519 seed that signs the ledger. LedgerLength shows when entries are cut from its end.
	LedgerSeed   []byte
	LedgerLength int64
}

// TableName is singular, as there is one row.
func (Instance) TableName() string { return "instance" }

// CharterVersion is one version of the community's rules. Document is a charter.Charter as JSON.
type CharterVersion struct {
	Version    int `gorm:"primaryKey;autoIncrement:false"`
	Document   string
	ProposalID ID
	// ByModerator marks a version that changed only the contact and the support links, with no vote.
	ByModerator bool
	CreatedAt   time.Time
}
