package models

import (
	"database/sql/driver"
	"strings"
)

// Election is what an election has beyond other votes. Candidates come and go until the close, which fills in the rest.
type Election struct {
	Seats      int  `json:"seats,omitempty"`
	Candidates []ID `json:"candidates,omitempty"`
	// Announced is those of whose standing the voters were told, so that nobody can have them told again and again.
	Announced []ID `json:"announced,omitempty"`
	// Seed decides ties. It is drawn at the close, so that nobody can know it while voting.
	Seed    string `json:"seed,omitempty"`
	Elected []ID   `json:"elected,omitempty"`
}

// Approvals are the candidates whom one ballot approves, in order of id.
type Approvals []ID

// String is the ids with spaces between, as they are stored and hashed.
func (a Approvals) String() string {
	ids := make([]string, len(a))
	for i, id := range a {
		ids[i] = string(id)
	}
	return strings.Join(ids, " ")
}

// Value implements driver.Valuer.
func (a Approvals) Value() (driver.Value, error) { return a.String(), nil }

// Scan implements sql.Scanner.
func (a *Approvals) Scan(value any) error {
	var text ID
	err := text.Scan(value)
	*a = nil
	for id := range strings.FieldsSeq(string(text)) {
		*a = append(*a, ID(id))
	}
	return err
}

// What members are told about the moderators' office.
const (
	NoticeCandidate NoticeKind = "vote.candidate"
	NoticeElected   NoticeKind = "result.elected"
	NoticeRecalled  NoticeKind = "moderation.recalled"
	NoticeReplaced  NoticeKind = "moderation.replaced"
	NoticeRemoved   NoticeKind = "moderation.removed"
)

// What the ledger records about the moderators' office.
const (
	EntryModeratorElected     EntryKind = "moderator.elected"
	EntryModeratorReplaced    EntryKind = "moderator.replaced"
	EntryModeratorRecalled    EntryKind = "moderator.recalled"
	EntryModeratorSteppedDown EntryKind = "moderator.stepped_down"
)
