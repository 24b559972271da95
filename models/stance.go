package models

import "time"

// StanceKind is a member's answer to a description.
type StanceKind string

// The answers.
const (
	StanceAdopt  StanceKind = "adopt"
	StanceModify StanceKind = "modify"
	StanceReject StanceKind = "reject"
	// StanceNone appears only in a member's history, where they took their stance back.
	StanceNone StanceKind = "none"
)

// StanceKinds lists the answers that a member can give.
func StanceKinds() []StanceKind { return []StanceKind{StanceAdopt, StanceModify, StanceReject} }

// Stance is one member's private answer to a description.
type Stance struct {
	ID            ID
	MemberID      ID
	DescriptionID ID
	VersionID     ID
	Kind          StanceKind
	// Title, Text and Instead are copied from the version, so that nobody else can rewrite the member's guidance.
	Title, Text, Instead string
	// Wording replaces those words under StanceModify. It is the member's own, or a copy of VariantID's.
	Wording   string
	VariantID ID
	// SameAs is the variant that has the same words, for a purge to find them by when they are sealed.
	SameAs    ID
	CreatedAt time.Time
	UpdatedAt time.Time
}

// StanceChange is one line of a member's own history.
type StanceChange struct {
	ID            ID
	MemberID      ID
	DescriptionID ID
	VersionID     ID
	VariantID     ID
	Kind          StanceKind
	Wording       string
	SameAs        ID
	Backing       bool
	CreatedAt     time.Time
}

// VariantPath is a variant's place on its description's page.
func VariantPath(description, variant ID) string {
	return DescriptionPath(description) + "#variant-" + string(variant)
}

// Variant is a member's wording of a description, offered for others to adopt.
type Variant struct {
	ID            ID
	DescriptionID ID
	VersionID     ID
	Authorship
	Wording    string
	Moderation ModerationState
	CreatedAt  time.Time
	UpdatedAt  time.Time
}

// CountedStance is a stance as the last snapshot found it, which tells who has really changed theirs since.
type CountedStance struct {
	DescriptionID ID `gorm:"primaryKey"`
	MemberID      ID `gorm:"primaryKey"`
	Kind          StanceKind
}

// RoughShare is a part of a whole, too coarse to single anyone out.
type RoughShare string

// The rough shares. The outer two do not tell "all" from "nearly all", nor "none" from "a few".
const (
	ShareFew  RoughShare = "few"
	ShareSome RoughShare = "some"
	ShareHalf RoughShare = "half"
	ShareMany RoughShare = "many"
	ShareMost RoughShare = "most"
)

// RoughShares lists them from least to most. Each spans a fifth.
func RoughShares() []RoughShare {
	return []RoughShare{ShareFew, ShareSome, ShareHalf, ShareMany, ShareMost}
}

// Plurality is how the stances on a description divide.
type Plurality struct {
	Adopt  RoughShare `json:"adopt" gorm:"column:adopt_share" enum:"few,some,half,many,most"`
	Modify RoughShare `json:"modify" gorm:"column:modify_share" enum:"few,some,half,many,most"`
	Reject RoughShare `json:"reject" gorm:"column:reject_share" enum:"few,some,half,many,most"`
}

// StanceSnapshot is the plurality at one time. No count is stored.
type StanceSnapshot struct {
	DescriptionID ID
	Plurality
	CreatedAt time.Time
}
