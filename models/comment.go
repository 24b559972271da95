package models

import "time"

// CommentPath is a comment's place on its report's page, however long the discussion.
func CommentPath(report, id ID) string {
	return ReportPath(report) + "?comment=" + string(id) + "#comment-" + string(id)
}

// What those who are answered are told.
const (
	NoticeComment      NoticeKind = "reply.comment"
	NoticeCommentReply NoticeKind = "reply.thread"
	NoticeUnclear      NoticeKind = "reply.unclear"
)

// CommentKind is what a comment adds. The empty kind is a plain remark.
type CommentKind string

// The kinds of comment.
const (
	CommentSurprise     CommentKind = "surprise"
	CommentEvidence     CommentKind = "more_evidence"
	CommentCounterpoint CommentKind = "counterpoint"
	CommentFix          CommentKind = "possible_fix"
)

// CommentKinds lists every kind but the plain one.
func CommentKinds() []CommentKind {
	return []CommentKind{CommentSurprise, CommentEvidence, CommentCounterpoint, CommentFix}
}

// Comment is a reply to a report, or to another comment on it.
type Comment struct {
	ID       ID
	ReportID ID
	ParentID ID
	Authorship
	// Audience is who could read it when it was written. Opening the report to more people does not widen it.
	Audience   Audience
	Kind       CommentKind
	Text       string
	Withdrawn  bool
	Moderation ModerationState
	CreatedAt  time.Time
	UpdatedAt  time.Time
}
