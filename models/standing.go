package models

import "time"

// Backing is a member's scarce mark on a version: it must be heard, even if most disagree.
type Backing struct {
	MemberID      ID `gorm:"primaryKey"`
	VersionID     ID `gorm:"primaryKey"`
	DescriptionID ID
	// Confirmed is the backer's wish to see the version published.
	Confirmed bool
	// Released backings count for nothing. One is kept while the finding that it left stands short of backers,
	// so that moving backings about cannot keep more findings published than they could hold.
	Released bool
}

// MinorityPublication is a minority's version, from the notice that it will be published until it is withdrawn or accepted.
type MinorityPublication struct {
	VersionID     ID `gorm:"primaryKey"`
	DescriptionID ID
	// Threshold is the number of backers that it needs, frozen when they confirmed.
	Threshold int
	Revisions []ID `gorm:"serializer:json"`
	DueAt     time.Time
	Published bool
}

// Review asks members whether an accepted version still holds.
type Review struct {
	ID            ID
	DescriptionID ID
	VersionID     ID
	CreatedAt     time.Time
	ClosesAt      time.Time
	// Closed reviews keep their totals, and no longer know who answered.
	Closed        bool
	Holds, Doubts int
}

// ReviewAnswer is one member's answer to an open review.
type ReviewAnswer struct {
	ReviewID ID `gorm:"primaryKey"`
	MemberID ID `gorm:"primaryKey"`
	Holds    bool
}

// What members are told about a description's standing.
const (
	NoticeMinorityReached   NoticeKind = "update.minority_reached"
	NoticeMinorityNotice    NoticeKind = "vote.minority_notice"
	NoticeMinorityPublished NoticeKind = "result.minority_published"
	NoticeMinorityLapsed    NoticeKind = "update.minority_lapsed"
	NoticeNewVersion        NoticeKind = "update.description"
	NoticeReviewDue         NoticeKind = "review.due"
	NoticeReviewDoubted     NoticeKind = "review.doubted"
)

// What the ledger records about a minority's publication. These entries have no actor.
const (
	EntryMinorityNotice    EntryKind = "minority.notice"
	EntryMinorityCalledOff EntryKind = "minority.called_off"
)
