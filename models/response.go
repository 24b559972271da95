package models

import "time"

// ResponsePath is a response's lasting address, which leads to its place on the finding's page.
func ResponsePath(id ID) string { return "/responses/" + string(id) }

// RetestPath is a finding's page with the form for a retest open, and the report, if there is one, attached.
func RetestPath(finding, report ID) string {
	return FindingPath(finding) + "?retest=" + string(report) + "#retest"
}

// ResponseKind is what a practitioner says of a finding.
type ResponseKind string

// The kinds of response.
const (
	ResponseAcknowledged  ResponseKind = "acknowledged"
	ResponseInvestigating ResponseKind = "investigating"
	// ResponseFixed is only a claim, until members retest it.
	ResponseFixed    ResponseKind = "fixed"
	ResponseDeclined ResponseKind = "declined"
	// ResponseQuestion asks the community something, and does not count as an answer to the finding.
	ResponseQuestion ResponseKind = "question"
)

// ResponseKinds lists every ResponseKind.
func ResponseKinds() []ResponseKind {
	return []ResponseKind{ResponseAcknowledged, ResponseInvestigating, ResponseFixed, ResponseDeclined, ResponseQuestion}
}

// Statement is what a response says.
type Statement struct {
	Kind    ResponseKind `json:"kind" doc:"acknowledged, investigating, fixed, declined or question."`
	Text    string       `json:"text,omitempty" doc:"Needed to decline, and to ask."`
	Version string       `json:"version,omitempty" doc:"With fixed: the version that has the fix."`
}

// Response is a practitioner's word on a finding, written here or received from another server.
type Response struct {
	ID        ID
	FindingID ID
	Authorship
	Statement

	// RemoteIRI is the ActivityPub id of a response from elsewhere; RemoteActor and RemoteHandle name its sender.
	RemoteIRI    string `gorm:"column:remote_iri"`
	RemoteActor  string
	RemoteHandle string
	// LetterReader is set if it came through a letter's link.
	LetterReader

	// Held responses wait for a moderator, and are shown to nobody else.
	Held bool
	// Withdrawn responses lose their words. One that members have followed up keeps its place.
	Withdrawn  bool
	Moderation ModerationState
	CreatedAt  time.Time

	// Progress is how far a response to another community's finding has got. Verdict and Answers are what its author
	// was last told of that community's retests, and how many answers.
	Progress ResponseProgress
	Verdict  string
	Answers  int
}

// ResponseProgress is what has become of a response that was sent to another community.
type ResponseProgress string

// The stages. A response from before schema 27 has none, and counts as delivered.
const (
	ResponseSending ResponseProgress = "sending"
	// ResponseDelivered has been taken, and may be waiting for a moderator there.
	ResponseDelivered ResponseProgress = "delivered"
	ResponseShown     ResponseProgress = "shown"
	// ResponseDiscarded was turned down by a moderator there, and ResponseRefused by the server.
	ResponseDiscarded   ResponseProgress = "discarded"
	ResponseRefused     ResponseProgress = "refused"
	ResponseUndelivered ResponseProgress = "undelivered"
	// ResponseRemoved was shown, and no longer is.
	ResponseRemoved ResponseProgress = "removed"
)

// SentBy reports whether the response came from the account, or the link, that holds the speakership.
func (r Response) SentBy(s Speakership) bool {
	return s.MemberID != "" && s.MemberID == r.AuthorID || s.RemoteActor != "" && s.RemoteActor == r.RemoteActor ||
		s.LetterID != "" && s.LetterID == r.LetterID
}

// RetestOutcome is what a member found on trying again.
type RetestOutcome string

// The outcomes.
const (
	RetestFixed          RetestOutcome = "fixed"
	RetestStillHappening RetestOutcome = "still_happening"
)

// RetestOutcomes lists every RetestOutcome.
func RetestOutcomes() []RetestOutcome { return []RetestOutcome{RetestFixed, RetestStillHappening} }

// Followup is a member's answer to a question or, with an Outcome, their retest of a claimed fix. It never has a byline.
type Followup struct {
	ID         ID
	FindingID  ID
	ResponseID ID
	Authorship
	Outcome RetestOutcome
	Text    string
	// ReportID is a report of the member's that shows what happened. It stays under its own audience.
	ReportID ID
	// Shareable lets the words leave the instance. Without it a retest travels as a count.
	Shareable  bool
	Moderation ModerationState
	CreatedAt  time.Time
}

// Speakership is the community's decision that an account, here or elsewhere, or a letter's reader, speaks for a developer.
type Speakership struct {
	ID           ID
	MemberID     ID
	RemoteActor  string
	RemoteHandle string
	LetterReader
	Developer  string
	ProposalID ID
	CreatedAt  time.Time
}

// FederateResponse asks for a response to another community's finding, or its withdrawal, to be sent there.
// For one that came from elsewhere, it asks for its sender to be told if it was discarded.
type FederateResponse struct {
	Response ID `json:"response"`
}

// Kind names the job.
func (FederateResponse) Kind() string { return "federate_response" }

// What people are told about responses.
const (
	NoticeResponse     NoticeKind = "response.received"
	NoticeQuestion     NoticeKind = "response.question"
	NoticeRetestAsked  NoticeKind = "response.retest"
	NoticeVerdict      NoticeKind = "response.verdict"
	NoticeAnswer       NoticeKind = "reply.answer"
	NoticeResponseHeld NoticeKind = "moderation.response_held"
	NoticeNotShown     NoticeKind = "response.not_shown"
)

// What the ledger records about responses.
const (
	EntryResponseAdmitted   EntryKind = "response.admitted"
	EntryResponseRefused    EntryKind = "response.refused"
	EntryResponseRecognised EntryKind = "response.recognised"
)
