package models

import "time"

// DissentPath is a dissent's place on its description's page.
func DissentPath(description, dissent ID) string {
	return DescriptionPath(description) + "#dissent-" + string(dissent)
}

// Dissent is a disagreement with a version of a description, or a reply in its thread.
type Dissent struct {
	ID            ID
	DescriptionID ID
	VersionID     ID
	ParentID      ID
	Authorship
	Text string
	// Shareable lets the words leave the instance. Without it the dissent travels as a count.
	Shareable bool
	// Withdrawn dissent keeps its place in the thread, without its words or its author.
	Withdrawn  bool
	Moderation ModerationState
	EditedAt   *time.Time
	CreatedAt  time.Time
	UpdatedAt  time.Time
}

// DissentShare is a member's "I share this dissent". Others see only how many there are.
type DissentShare struct {
	DissentID ID `gorm:"primaryKey"`
	MemberID  ID `gorm:"primaryKey"`
}

// What authors are told about dissent.
const (
	NoticeDissent      NoticeKind = "reply.description"
	NoticeDissentReply NoticeKind = "reply.dissent"
)
