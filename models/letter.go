package models

import "time"

// MaxLetters bounds the letters about one finding.
const MaxLetters = 30

// LettersPath is the page on which a finding's letters are written.
func LettersPath(finding ID) string { return FindingPath(finding) + "/letters" }

// ReplyPath is the page on which a letter's reader answers.
func ReplyPath(secret string) string { return "/reply/" + secret }

// StopMailPath is the page on which a letter's reader refuses further mail.
func StopMailPath(secret string) string { return ReplyPath(secret) + "/stop" }

// UnsubscribeReaderPath is where a mail program does the same, with one POST.
func UnsubscribeReaderPath(secret string) string { return ReplyPath(secret) + "/unsubscribe" }

// LetterState is how far a letter has got.
type LetterState string

// The states. Only the last two count as telling the developer.
const (
	// LetterDraft waits for someone to deliver it and say so.
	LetterDraft   LetterState = "draft"
	LetterSending LetterState = "sending"
	LetterFailed  LetterState = "failed"
	// LetterMailed was accepted by the mail server.
	LetterMailed LetterState = "mailed"
	// LetterHanded was delivered some other way, on a member's word.
	LetterHanded LetterState = "handed"
)

// Letter tells one developer of one finding. Neither its text nor its secret is stored.
type Letter struct {
	ID        ID
	FindingID ID
	Developer string
	// Address is empty unless it was to go by mail.
	Address string
	State   LetterState
	// Problem is why the last mail failed.
	Problem string
	// LinkHash is the hash of the secret in its link. A reminder cannot repeat that secret, and so has its own.
	LinkHash, ReminderHash string
	LinkEnded              bool
	// MailRefused stops all mail to the address, about any finding.
	MailRefused bool

	CreatedAt                           time.Time
	SentAt, ReminderTriedAt, RemindedAt *time.Time
}

// LetterReader is whoever holds a letter's link. LetterTo is the developer to whom it was written.
type LetterReader struct {
	LetterID ID
	LetterTo string
}

// What the ledger records about letters.
const (
	EntryLetterSent     EntryKind = "letter.sent"
	EntryLetterReminded EntryKind = "letter.reminded"
	EntryLetterEnded    EntryKind = "letter.ended"
)
