package models

import "time"

// EntryKind is a use of power. Its sentence is in the catalogue under "ledger.entry.KIND".
type EntryKind string

// What the ledger records about the community and its members.
const (
	EntryFounded           EntryKind = "community.founded"
	EntryCharterAmended    EntryKind = "charter.amended"
	EntryContactsEdited    EntryKind = "charter.contacts_edited"
	EntryMemberAdded       EntryKind = "member.added"
	EntrySignInLinkIssued  EntryKind = "member.link_issued"
	EntryGroupInvitation   EntryKind = "invitation.group"
	EntryMemberRemoved     EntryKind = "member.removed"
	EntryInvitationRevoked EntryKind = "invitation.revoked"
)

// Operator stands on the ledger for whoever has the shell. An empty actor is the charter, acting by itself.
const Operator ID = "operator"

// LedgerEntry is one link of the chain. Details holds ids, numbers and hashes, and never anyone's words.
type LedgerEntry struct {
	Seq       int64 `gorm:"primaryKey;autoIncrement:false"`
	Kind      EntryKind
	ActorID   ID
	SubjectID ID
	Details   map[string]string `gorm:"serializer:json"`
	CreatedAt time.Time
	Hash      string
	Signature string
}
