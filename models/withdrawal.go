package models

import "time"

// WithdrawalsPath is the page on which a member sees who was told of what they took back.
const WithdrawalsPath = "/me/withdrawals"

// ContributionKind is a sort of thing in a finding that one person can take back.
type ContributionKind string

// The kinds of contribution.
const (
	ContributedReport  ContributionKind = "report"
	ContributedDissent ContributionKind = "dissent"
	// ContributedCredit is the name of the description's author.
	ContributedCredit   ContributionKind = "credit"
	ContributedResponse ContributionKind = "response"
	ContributedFollowup ContributionKind = "followup"
)

// SharedContribution is a contribution of a local finding as other servers were last told it. It holds no text.
type SharedContribution struct {
	FindingID ID `gorm:"primaryKey"`
	SubjectID ID `gorm:"primaryKey"`
	Kind      ContributionKind
	Digest    string
	// AuthorID is kept here because a withdrawal may delete the record that names them.
	AuthorID ID
}

// Withdrawal records, for its author, that other servers were asked to remove a contribution.
type Withdrawal struct {
	ID        ID
	AuthorID  ID
	FindingID ID
	SubjectID ID
	Kind      ContributionKind
	// Batch names the deliveries that carry it, which several withdrawals can share.
	Batch     ID
	CreatedAt time.Time
}

// WithdrawalDelivery is how one delivery of a batch went. It outlasts the delivery.
type WithdrawalDelivery struct {
	DeliveryID ID `gorm:"primaryKey"`
	Batch      ID
	Origin     string
	Accepted   bool
}

// Holder is the inbox of a server that is known to have a copy of a local finding, whether or not it follows.
type Holder struct {
	FindingID ID     `gorm:"primaryKey"`
	Inbox     string `gorm:"primaryKey"`
	Domain    string
	Actor     string
}

// NoticeWithdrawalSent points an author to how their withdrawal is going.
const NoticeWithdrawalSent NoticeKind = "consent.withdrawal_sent"
