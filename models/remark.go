package models

import "time"

// RemarkPath is a remark's place on its proposal's page.
func RemarkPath(proposal, id ID) string { return ProposalPath(proposal) + "#remark-" + string(id) }

// Remark is one member's part in the discussion of a proposal.
type Remark struct {
	ID         ID
	ProposalID ID
	Authorship
	Text string
	// Outcome marks the statement, made after the close, of what was decided and what happens next.
	Outcome    bool
	Moderation ModerationState
	CreatedAt  time.Time
}

// What members are told about a proposal's discussion.
const (
	NoticeRemark  NoticeKind = "reply.remark"
	NoticeOutcome NoticeKind = "result.outcome"
)
