package models

import (
	"net/url"
	"time"
)

// ActPath is the page of a moderator's act, and of its appeal.
func ActPath(id ID) string { return "/moderation/acts/" + string(id) }

// ComplaintPath is the page on which to ask moderators to look at something.
func ComplaintPath(kind TargetKind, id ID) string {
	return "/complaints/new?" + url.Values{"kind": {string(kind)}, "id": {string(id)}}.Encode()
}

// FiledComplaintPath is the page of a complaint that has been made.
func FiledComplaintPath(id ID) string { return "/complaints/" + string(id) }

// TargetKind is the sort of thing that a complaint or an act is about.
type TargetKind string

// The kinds of target.
const (
	TargetReport      TargetKind = "report"
	TargetComment     TargetKind = "comment"
	TargetDrive       TargetKind = "drive"
	TargetExample     TargetKind = "example"
	TargetDescription TargetKind = "description"
	TargetVariant     TargetKind = "variant"
	TargetTranslation TargetKind = "translation"
	TargetDissent     TargetKind = "dissent"
	TargetProposal    TargetKind = "proposal"
	TargetRemark      TargetKind = "remark"
	TargetFinding     TargetKind = "finding"
	TargetReply       TargetKind = "reply"
	TargetResponse    TargetKind = "response"
	TargetFollowup    TargetKind = "followup"
	TargetMember      TargetKind = "member"
	TargetMerge       TargetKind = "merge"
)

// TargetRef names one thing.
type TargetRef struct {
	TargetKind TargetKind `json:"target_kind" query:"kind" doc:"report, comment, description, dissent, finding, member and so on."`
	TargetID   ID         `json:"target" query:"id"`
}

// Complaint asks moderators to look at something. Nobody is ever shown who made it.
type Complaint struct {
	ID ID
	TargetRef
	// ComplainantID is empty, and Origin is a host, when it came from another server.
	ComplainantID ID
	Origin        string
	Reason        string
	// MemberID is whom it is about, and so must not hear it. When Anonymous, nobody else may be shown anything that names them.
	MemberID  ID
	Anonymous bool
	// Grounds is the digest of the words complained of, for as long as the case lasts.
	Grounds  string
	Answered bool
	// Outcome is how it was answered. It is empty if ActID says so, or if the answer is older than this record of it.
	Outcome ComplaintState
	ActID   ID
	// JuryUntil is when the time of its latest jury ends, or ended.
	JuryUntil *time.Time
	CreatedAt time.Time
}

// ComplaintState is where a complaint stands, as its maker is told.
type ComplaintState string

// The states of a complaint.
const (
	ComplaintWithModerators ComplaintState = "with_moderators"
	ComplaintWithJury       ComplaintState = "with_jury"
	// ComplaintUnheard has neither a moderator nor a jury that can hear it now.
	ComplaintUnheard   ComplaintState = "unheard"
	ComplaintDismissed ComplaintState = "dismissed"
	ComplaintActedOn   ComplaintState = "acted_on"
	// ComplaintRecall was upheld by a jury against a moderator, whose recall the members then vote on.
	ComplaintRecall ComplaintState = "recall"
	// ComplaintMoot is about something that went before anyone had judged it.
	ComplaintMoot ComplaintState = "moot"
	// ComplaintAnswered is all that is known, or may be told, of how it ended.
	ComplaintAnswered ComplaintState = "answered"
)

// ComplaintJuror is a seat on the jury of a complaint that no moderator can hear. The rows are destroyed when it ends.
type ComplaintJuror struct {
	ComplaintID ID `gorm:"primaryKey"`
	MemberID    ID `gorm:"primaryKey"`
	Verdict     Verdict
}

// KeptRevision is the words that a complaint or an act is about, as they were then. Complaints and acts name it by their Grounds.
type KeptRevision struct {
	Digest string `gorm:"primaryKey"`
	TargetRef
	ParentID, AuthorID ID
	Title, Text        string
	Evidence           []Evidence `gorm:"serializer:json"`
}

// ActKind is a power that one moderator has.
type ActKind string

// The kinds of act.
const (
	ActHide       ActKind = "hide"
	ActQuarantine ActKind = "quarantine"
	ActSuspend    ActKind = "suspend"
	// ActPauseAnonymity is what a suspension becomes when it is made through anonymous content.
	ActPauseAnonymity ActKind = "pause_anonymity"
	ActMerge          ActKind = "merge"
)

// ActState says whether an act still has its effect.
type ActState string

// The states of an act.
const (
	ActInForce ActState = "in_force"
	// ActLifted was undone by a moderator, and ActOverturned on appeal.
	ActLifted     ActState = "lifted"
	ActOverturned ActState = "overturned"
	// ActPurged is a quarantine whose content was destroyed.
	ActPurged ActState = "purged"
)

// ModerationAct is one use of a moderator's power.
type ModerationAct struct {
	ID   ID
	Kind ActKind
	TargetRef
	// ModeratorID is empty for the act of a jury that upheld a complaint.
	ModeratorID ID
	// MemberID is whom it falls on. When Anonymous, nothing that anyone else can observe may depend on it.
	MemberID  ID
	Anonymous bool
	// Common marks an act on what is the whole community's, which is every member's to see and to appeal.
	Common bool
	// Grounds is a hash of what was judged, by which a repeat of a reversed act is known.
	Grounds string
	Reason  string
	// Salt hides the reason in the hash of it that is on the ledger.
	Salt      string
	State     ActState
	CreatedAt time.Time
}

// AppealState is where an appeal stands.
type AppealState string

// The states of an appeal.
const (
	AppealPending AppealState = "pending"
	// AppealUpheld means that the jury upheld the act.
	AppealUpheld     AppealState = "upheld"
	AppealOverturned AppealState = "overturned"
	// AppealUndecided had no jury, or no verdict in time.
	AppealUndecided AppealState = "undecided"
	// AppealMoot ended because a moderator lifted the act or purged its content.
	AppealMoot AppealState = "moot"
)

// Appeal puts an act before a jury. An act can have one.
type Appeal struct {
	ActID       ID `gorm:"primaryKey"`
	AppellantID ID
	Statement   string
	State       AppealState
	ClosesAt    time.Time
	CreatedAt   time.Time
}

// Verdict is a juror's answer.
type Verdict string

// The verdicts.
const (
	VerdictUphold   Verdict = "uphold"
	VerdictOverturn Verdict = "overturn"
	// VerdictDismiss takes the place of VerdictOverturn on a complaint.
	VerdictDismiss Verdict = "dismiss"
)

// ComplaintVerdicts lists the verdicts on a complaint.
func ComplaintVerdicts() []Verdict { return []Verdict{VerdictUphold, VerdictDismiss} }

// Verdicts lists the verdicts on an appeal.
func Verdicts() []Verdict { return []Verdict{VerdictUphold, VerdictOverturn} }

// Juror is a seat on a jury. The rows are destroyed when the appeal ends.
type Juror struct {
	ActID    ID `gorm:"primaryKey"`
	MemberID ID `gorm:"primaryKey"`
	Verdict  Verdict
}

// MergeKind is which names a Merge joins.
type MergeKind string

// The kinds of merge.
const (
	MergeSystems MergeKind = "system"
	MergeTags    MergeKind = "tag"
)

// Merge files what members wrote under one name with another. Their own words are not changed.
type Merge struct {
	ID                  ID
	Kind                MergeKind
	Duplicate, Original string
	InForce             bool
}

// What people are told about moderation.
const (
	NoticeComplaintMade     NoticeKind = "moderation.complaint"
	NoticeComplaintAnswered NoticeKind = "moderation.answered"
	NoticeActMade           NoticeKind = "moderation.act"
	NoticeActLifted         NoticeKind = "moderation.lifted"
	NoticePurgeWanted       NoticeKind = "moderation.purge_wanted"
	NoticePurged            NoticeKind = "moderation.purged"
	NoticeJuryDuty          NoticeKind = "moderation.jury"
	NoticeAppealEnded       NoticeKind = "moderation.appeal_ended"
)

// What the ledger records about moderation, beside "moderation.KIND" for each ActKind and "appeal.STATE" for each AppealState.
const (
	EntryActLifted          EntryKind = "moderation.lifted"
	EntryPurged             EntryKind = "moderation.purged"
	EntryComplaintDismissed EntryKind = "moderation.dismissed"
	EntryRecallReferred     EntryKind = "moderation.referred"
)
