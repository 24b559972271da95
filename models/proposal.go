package models

import (
	"encoding/json"
	"time"
)

// ProposalPath is a proposal's page.
func ProposalPath(id ID) string { return "/proposals/" + string(id) }

// ProposalKind is what a proposal would do.
type ProposalKind string

// The kinds of proposal.
const (
	AcceptDescription ProposalKind = "accept_description"
	PublishFinding    ProposalKind = "publish_finding"
	AdmitMember       ProposalKind = "admit_member"
	RetireDescription ProposalKind = "retire_description"
	WithdrawFinding   ProposalKind = "withdraw_finding"
	AmendCharter      ProposalKind = "amend_charter"
	ElectModerators   ProposalKind = "elect_moderators"
	RecallModerator   ProposalKind = "recall_moderator"
	RemoveMember      ProposalKind = "remove_member"
	SetPeerPolicy     ProposalKind = "set_peer_policy"
	RecogniseSpeaker  ProposalKind = "recognise_speaker"
)

// ProposalKinds lists every ProposalKind.
func ProposalKinds() []ProposalKind {
	return []ProposalKind{
		AcceptDescription, PublishFinding, AdmitMember, RetireDescription, WithdrawFinding,
		AmendCharter, ElectModerators, RecallModerator, RemoveMember, SetPeerPolicy, RecogniseSpeaker,
	}
}

// Everyday kinds are decided by the ballots cast when even the extended vote is short of its quorum.
func (k ProposalKind) Everyday() bool {
	return k == AcceptDescription || k == PublishFinding || k == AdmitMember || k == RecogniseSpeaker
}

// Weighty kinds need two thirds, and yes from more than half of the quorum.
func (k ProposalKind) Weighty() bool { return k == AmendCharter || k == RemoveMember }

// Reserved kinds are always the members' to decide.
func (k ProposalKind) Reserved() bool {
	return k.Weighty() || k == RecallModerator || k == ElectModerators
}

// ProposalState is where a proposal stands.
type ProposalState string

// The states of a proposal.
const (
	ProposalOpen   ProposalState = "open"
	ProposalPassed ProposalState = "passed"
	ProposalFailed ProposalState = "failed"
	// ProposalLapsed never reached its quorum.
	ProposalLapsed ProposalState = "lapsed"
	// ProposalStale won its vote, but what it was about had changed.
	ProposalStale     ProposalState = "stale"
	ProposalWithdrawn ProposalState = "withdrawn"
)

// Deciders is whose ballots count.
type Deciders string

// The possible Deciders.
const (
	DecidedByMembers    Deciders = "members"
	DecidedByModerators Deciders = "moderators"
)

// Rule is how yes and no ballots decide.
type Rule string

// The rules.
const (
	RuleMajority      Rule = "majority"
	RuleSupermajority Rule = "supermajority"
	RuleConsent       Rule = "consent"
)

// Motion is a proposal as someone asks for it. Each kind reads its own fields.
type Motion struct {
	Kind        ProposalKind    `json:"kind"`
	Reason      string          `json:"reason,omitempty" doc:"The case for it, in the proposer's words."`
	Description ID              `json:"description,omitempty"`
	Version     int             `json:"version,omitempty" doc:"The version of the description or finding that you read. The answer is 409 if the vote would be about another."`
	Publish     bool            `json:"publish,omitempty" doc:"With accept_description: publish it by the same vote."`
	Reports     []ID            `json:"reports,omitempty" doc:"The linked reports to publish; all of them if none is named."`
	Finding     ID              `json:"finding,omitempty"`
	Member      ID              `json:"member,omitempty" doc:"The moderator to recall, or the member to remove."`
	Stand       bool            `json:"stand,omitempty" doc:"With elect_moderators: be the first candidate."`
	Response    ID              `json:"response,omitempty" doc:"With recognise_speaker: a response by whoever is to be recognised."`
	Developer   string          `json:"developer,omitempty" doc:"With recognise_speaker: the developer that they speak for; empty ends a recognition."`
	Domain      string          `json:"domain,omitempty" doc:"With set_peer_policy: the other server."`
	Policy      PeerPolicy      `json:"policy,omitempty" doc:"With set_peer_policy: block, allow or none."`
	Charter     json.RawMessage `json:"charter,omitempty" doc:"A JSON merge patch of the charter."`
	// CharterVersion guards against amending a charter that changed while the form was open.
	CharterVersion int `json:"charter_version,omitempty" doc:"The version that the patch changes; the current one if left out."`
	// Previewed is the digest of the finding that a form showed, which must still be what would be published.
	Previewed string `json:"-"`
}

// Matter is exactly what is being voted on, frozen when the vote opens. It may name reports that a voter cannot see.
type Matter struct {
	Version        ID              `json:"version,omitempty"`
	Publish        bool            `json:"publish,omitempty"`
	Revisions      []ID            `json:"revisions,omitempty"`
	Charter        json.RawMessage `json:"charter,omitempty"`
	CharterVersion int             `json:"charter_version,omitempty"`
	Domain         string          `json:"domain,omitempty"`
	Policy         PeerPolicy      `json:"policy,omitempty"`
	Response       ID              `json:"response,omitempty"`
	RemoteHandle   string          `json:"remote_handle,omitempty"`
	LetterTo       string          `json:"letter_to,omitempty"`
	Developer      string          `json:"developer,omitempty"`
	// LabelOnly marks a vote to withdraw a minority's finding, which can only add its result to the label.
	LabelOnly bool `json:"label_only,omitempty"`
}

// Totals are the ballots of a closed vote.
type Totals struct {
	Yes     int `json:"yes" gorm:"column:yes_ballots"`
	No      int `json:"no" gorm:"column:no_ballots"`
	Abstain int `json:"abstain" gorm:"column:abstentions"`
}

// Cast is the number of ballots of every choice.
func (t Totals) Cast() int { return t.Yes + t.No + t.Abstain }

// Proposal is a question put to the electorate, with the rule that was in force when it opened.
type Proposal struct {
	ID         ID
	Kind       ProposalKind
	ProposerID ID
	Reason     string
	Moderation ModerationState
	// SubjectID is the description, finding or member in question, if the kind has one.
	SubjectID ID
	Matter    Matter   `gorm:"serializer:json"`
	Election  Election `gorm:"serializer:json"`

	DecidedBy  Deciders
	Rule       Rule
	Quorum     int
	Electorate int
	Duration   time.Duration
	Delay      time.Duration

	State    ProposalState
	ClosesAt time.Time
	// RemindAt is when the electorate will be told that the vote closes soon, unless it has been.
	RemindAt *time.Time
	Extended bool
	ClosedAt *time.Time
	Totals
	// EffectiveAt is when a passed proposal is due to be enacted, and EnactedAt when it was.
	EffectiveAt *time.Time
	EnactedAt   *time.Time
	CreatedAt   time.Time
}

// What members are told about votes.
const (
	NoticeVoteOpened   NoticeKind = "vote.opened"
	NoticeVoteExtended NoticeKind = "vote.extended"
	NoticeVoteResult   NoticeKind = "result.vote"
	NoticeVoteClosing  NoticeKind = "vote.closing"
	NoticeVoteAboutYou NoticeKind = "moderation.vote_about_you"
	NoticeVoteEnacted  NoticeKind = "result.enacted"
	NoticeVoteStale    NoticeKind = "result.stale"
)

// What the ledger records about votes.
const (
	EntryProposalOpened    EntryKind = "proposal.opened"
	EntryProposalExtended  EntryKind = "proposal.extended"
	EntryProposalClosed    EntryKind = "proposal.closed"
	EntryProposalWithdrawn EntryKind = "proposal.withdrawn"
	EntryProposalEnacted   EntryKind = "proposal.enacted"
	EntryProposalStale     EntryKind = "proposal.stale"
)
