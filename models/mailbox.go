package models

import "time"

// MailFrequency is how often a member's notifications are mailed.
type MailFrequency string

// The frequencies.
const (
	MailAtOnce MailFrequency = "at_once"
	MailDaily  MailFrequency = "daily"
	MailNever  MailFrequency = "never"
)

// MailFrequencies lists every MailFrequency.
func MailFrequencies() []MailFrequency { return []MailFrequency{MailAtOnce, MailDaily, MailNever} }

// LinkPurpose is what a mailed link does.
type LinkPurpose string

// The purposes.
const (
	LinkConfirm LinkPurpose = "confirm"
	LinkReset   LinkPurpose = "reset"
)

// Mailbox is a member's e-mail address, which they need not give.
type Mailbox struct {
	MemberID  ID `gorm:"primaryKey"`
	Address   string
	Confirmed bool
	Frequency MailFrequency
	// UnsubscribeKey is in every notification, and can do nothing but stop them.
	UnsubscribeKey string
	// LinkHash is the hash of the one mailed link that works.
	LinkHash    string
	LinkPurpose LinkPurpose
	LinkAskedAt time.Time
	// NotifiedThrough is the time up to which notifications have been handed over for mailing.
	NotifiedThrough time.Time
}

// MailLink asks for a member to be mailed the link that they asked for. Its secret is drawn when it is sent.
type MailLink struct {
	Member ID `json:"member"`
}

// Kind names the job.
func (MailLink) Kind() string { return "mail_link" }

// MailNotices asks for a member to be mailed the notifications of a period that they have not seen.
type MailNotices struct {
	Member  ID        `json:"member"`
	After   time.Time `json:"after"`
	Through time.Time `json:"through"`
}

// Kind names the job.
func (MailNotices) Kind() string { return "mail_notices" }
