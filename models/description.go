package models

import (
	"strings"
	"time"
)

// DescriptionPath is a description's page.
func DescriptionPath(id ID) string { return "/descriptions/" + string(id) }

// Standing is how far the community stands behind a version of a description.
type Standing string

// The standings.
const (
	StandingOpen     Standing = "open"
	StandingAccepted Standing = "accepted"
	StandingMinority Standing = "minority"
	StandingRetired  Standing = "retired"
)

// Standings lists every Standing.
func Standings() []Standing {
	return []Standing{StandingOpen, StandingAccepted, StandingMinority, StandingRetired}
}

// Description is a reusable statement of one harmful behaviour. Its words are in its versions.
type Description struct {
	ID ID
	Authorship
	Moderation ModerationState
	// VersionID is the version in force: the last one accepted or, before any is, the latest.
	VersionID       ID
	LatestVersionID ID
	// Withdrawn marks the place of a description whose author took it back, for the sake of its dissent.
	Withdrawn bool
	CreatedAt time.Time
	UpdatedAt time.Time
}

// DescriptionContent is what a description says.
type DescriptionContent struct {
	Title   string `json:"title"`
	Text    string `json:"text" doc:"The behaviour, and why it harms."`
	Instead string `json:"instead" required:"false" doc:"What the AI should do instead."`
	Labels
}

// Wording is the description as one text, which is what a member's own wording replaces.
func (c DescriptionContent) Wording() string { return strings.TrimSpace(c.Text + "\n\n" + c.Instead) }

// Labels classify a description. Those left empty are taken, when it is read, from the reports that the reader may see.
type Labels struct {
	Systems   []string `json:"systems" required:"false" gorm:"serializer:json"`
	HarmTags  []Tag    `json:"harm_tags" required:"false" gorm:"serializer:json"`
	GroupTags []Tag    `json:"group_tags" required:"false" gorm:"serializer:json"`
	Severity  Severity `json:"severity,omitempty" doc:"low, medium, high or critical."`
}

// DescriptionVersion is a description's content at one time. Its words never change; its standing does.
type DescriptionVersion struct {
	ID            ID
	DescriptionID ID
	Number        int
	// AuthorID wrote this version. It is kept so that they can take it back, and is never shown.
	AuthorID ID
	// Withdrawn marks the place of a version whose words are gone, for the sake of its dissent.
	Withdrawn bool
	DescriptionContent
	Standing   Standing
	AcceptedAt *time.Time
	// LapsedAt is when it last lost the minority standing, unless it has regained it.
	LapsedAt  *time.Time
	CreatedAt time.Time
}

// DescriptionReport links a report to a description.
type DescriptionReport struct {
	DescriptionID ID `gorm:"primaryKey"`
	ReportID      ID `gorm:"primaryKey"`
	CreatedAt     time.Time
}
