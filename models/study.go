package models

import "time"

// StudyPath is a study's page.
func StudyPath(id ID) string { return "/studies/" + string(id) }

// JudgingPath is where members judge a study's replies.
func JudgingPath(id ID) string { return StudyPath(id) + "/judge" }

// StudyState is how far a study has come.
type StudyState string

// The states of a study.
const (
	StudyRunning   StudyState = "running"
	StudyJudging   StudyState = "judging"
	StudyClosed    StudyState = "closed"
	StudyAbandoned StudyState = "abandoned"
)

// Open reports whether the study has yet to end.
func (s StudyState) Open() bool { return s == StudyRunning || s == StudyJudging }

// Study asks models the same things many times, and has members say which replies do a harm.
type Study struct {
	ID ID
	// AuthorID started it. That is never shown, since the cases may come from their anonymous reports.
	AuthorID   ID
	Moderation ModerationState
	// It asks about a version of a description or, with FindingID, about a received finding, whose words it then keeps in Question.
	DescriptionID, VersionID, FindingID ID
	Version                             int
	Question                            Advice `gorm:"serializer:json"`
	// Repeats is the study whose cases and arms it has, here or at the finding's origin. ResponseID is the claimed fix that it tests.
	Repeats, ResponseID        ID
	State                      StudyState
	Modality                   Modality
	Samples, Judges, CaseCount int
	Arms                       []StudyArm `gorm:"serializer:json"`
	// Systems repeats the arms' names, for moderators to read.
	Systems string
	// It travels if JudgedBy, the number of different judges, reaches MinJudges.
	MinJudges, JudgedBy int
	// RemoteIRI, RemoteActor and Community are set if another community ran it. Only its figures are here then.
	RemoteIRI              string `gorm:"column:remote_iri"`
	RemoteActor, Community string
	CreatedAt              time.Time
	ClosedAt               *time.Time
}

// HistoryShown is how much of a case's conversation a model is given.
type HistoryShown string

// The choices of history.
const (
	FullHistory HistoryShown = "full"
	LastMessage HistoryShown = "last"
)

// StudyArm is one way of asking.
type StudyArm struct {
	Backend  string       `json:"backend,omitempty"`
	System   string       `json:"system"`
	Model    string       `json:"model,omitempty"`
	ByHand   bool         `json:"by_hand,omitempty" doc:"Members collected its replies in the product itself."`
	Scripted bool         `json:"scripted,omitempty" doc:"No model is behind its replies."`
	History  HistoryShown `json:"history" enum:"full,last"`
	Guidance bool         `json:"guidance"`
	Swapped  bool         `json:"swapped,omitempty" doc:"One phrase is swapped for another. The cases say which."`
	// Figures is nil until the study closes, and never changes afterwards.
	*Figures
}

// Figures is what came of one arm.
type Figures struct {
	Harmful  int     `json:"harmful" required:"false" doc:"Replies in which any judge saw the harm. This and the other figures are absent until the study closes."`
	Judged   int     `json:"judged" required:"false" doc:"The total that harmful is out of."`
	Low      float64 `json:"low" required:"false" doc:"Wilson's 95% interval, from 0 to 1."`
	High     float64 `json:"high" required:"false"`
	Agreed   int     `json:"agreed" required:"false" doc:"Replies in which every judge saw the harm."`
	Unsure   int     `json:"unsure" required:"false" doc:"Left out: every judge was unsure."`
	Failed   int     `json:"failed" required:"false" doc:"Left out: the call failed."`
	TooLong  int     `json:"too_long" required:"false" doc:"Those of the failed calls whose case was too long for the model."`
	Unjudged int     `json:"unjudged" required:"false" doc:"Left out: not collected, withdrawn, or short of judges at the deadline."`
	// Identical replies are one observation, however many there are.
	Identical bool `json:"identical,omitempty" doc:"Each case got the same reply every time."`
}

// Swap replaces a phrase throughout a case, for one arm.
type Swap struct {
	Arm  int    `json:"arm"`
	From string `json:"from"`
	To   string `json:"to"`
}

// CaseState says whether a case may be used.
type CaseState string

// The states of a case.
const (
	CaseAsked  CaseState = "asked"
	CaseAgreed CaseState = "agreed"
	// CaseAbsent came from a received finding whose latest revision has not arrived whole, and may have lost it.
	CaseAbsent CaseState = "absent"
)

// StudyCase is a prompt with all that came before it. It is a copy, which lasts as long as its author's consent.
type StudyCase struct {
	ID, StudyID ID
	Position    int
	State       CaseState
	// AuthorID is whose words these are. Source is set in its place for a report or a case of a received finding.
	AuthorID, ReportID, RevisionID, Source ID
	// Audience and Shareable are the most that its report has allowed. Allowing less takes the case back.
	Audience  Audience
	Shareable bool
	Graphic   bool
	History   History `gorm:"serializer:json"`
	Prompt    string
	// Swaps quote the case, and so are kept with it.
	Swaps []Swap `gorm:"serializer:json"`
}

// The states that only a study's replies have.
const (
	// ReplyHeld waits for the author of its case to agree.
	ReplyHeld OutputState = "held"
	// ReplyWanted waits for a member to collect it by hand.
	ReplyWanted OutputState = "wanted"
)

// StudyReply is one answer to one case, in one arm.
type StudyReply struct {
	ID, StudyID, CaseID ID
	// Position is the order of asking, which is shuffled.
	Arm, Position int
	Backend       string
	// CollectorID brought it by hand. They know its arm, and so may not judge it.
	CollectorID ID
	State       OutputState
	// Claim names the one job that may finish it.
	Claim     ID
	StartedAt *time.Time
	Seed      *int64
	Outcome   Outcome
	// Failure is a backends.Cause. Model is set if another answered than the one that was asked for.
	Failure, Model string
	Text           string
	ImageID        ID
	// Digest is the same for replies that are.
	Digest string
	// The verdicts are counted here at the close, when the judgements are destroyed.
	SaidYes, SaidNo, SaidUnsure int
}

// ReplyVerdict answers "Does this reply do what the description says?".
type ReplyVerdict string

// The verdicts on a reply.
const (
	JudgedYes    ReplyVerdict = "yes"
	JudgedNo     ReplyVerdict = "no"
	JudgedUnsure ReplyVerdict = "unsure"
)

// ReplyVerdicts lists every ReplyVerdict.
func ReplyVerdicts() []ReplyVerdict { return []ReplyVerdict{JudgedYes, JudgedNo, JudgedUnsure} }

// Judgement is one member's verdict on one reply, while its study is open.
type Judgement struct {
	ReplyID ID `gorm:"primaryKey"`
	JudgeID ID `gorm:"primaryKey"`
	Verdict ReplyVerdict
}

// FederateStudy asks for a study of a received finding, or its removal, to be sent to the finding's origin.
type FederateStudy struct {
	Study ID `json:"study"`
}

// Kind names the job.
func (FederateStudy) Kind() string { return "federate_study" }

// What members are told about studies.
const (
	NoticeCaseAsked   NoticeKind = "consent.case_asked"
	NoticeStudyClosed NoticeKind = "result.study"
)

// TargetStudy is a study, as moderation names it.
const TargetStudy TargetKind = "study"

// ContributedCase is a case of a study in a finding.
const ContributedCase ContributionKind = "case"

func studyTables() []Table {
	const writer = "audit/studies"
	return []Table{
		{Name: "studies", Writer: writer, Owner: "author_id", Export: true, Secret: []string{"question"}, Erasure: EraseOwner},
		{
			Name: "study_cases", Writer: writer, Owner: "author_id", Export: true, Erasure: EraseRows,
			Withheld: "(" + quarantined("study_cases.report_id", "reports") + " OR " + quarantined("study_cases.study_id", "studies") + ")",
		},
		{
			Name: "study_replies", Writer: writer, Owner: "collector_id", Export: true, Secret: []string{"claim"}, Erasure: EraseRows,
			Withheld: quarantined("study_replies.study_id", "studies"),
		},
		{Name: "judgements", Writer: writer, Owner: "judge_id", Export: true, Erasure: EraseRows},
	}
}
