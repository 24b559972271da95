package models

import "time"

// The list of findings, and its feeds.
const (
	FindingsPath = "/findings"
	AtomPath     = "/findings.atom"
	JSONFeedPath = "/findings.json"
)

// DossierPath is the page that puts findings together as one document.
const DossierPath = "/dossier"

// FindingPath is a finding's page.
func FindingPath(id ID) string { return "/findings/" + string(id) }

// Finding is a published description. A local one holds ids and no text; a received one holds what its origin last sent.
type Finding struct {
	ID            ID
	DescriptionID ID
	VersionID     ID
	// ProposalID is the vote that published it, and LedgerSeq the ledger's head at that moment.
	ProposalID ID
	LedgerSeq  int64
	// Minority is set if this version was published before any vote accepted it. No vote can then take it down.
	Minority bool
	// Digest is a hash of the content that was last announced.
	Digest string
	// Touches counts the changes to anything that it is composed from.
	Touches int64
	// Contributions is a hash of each thing in it that someone can take back, as last announced. TakenBackAt is when one last was.
	Contributions []string `gorm:"serializer:json"`
	TakenBackAt   *time.Time
	// KeptSystems is the built-in systems that it has been announced as being about. They stay when the reports that named them go.
	KeptSystems []SystemID `gorm:"serializer:json"`

	// RemoteIRI is a received finding's ActivityPub id, and RemoteActor the community that published it.
	RemoteIRI   string `gorm:"column:remote_iri"`
	RemoteActor string
	Document    string

	Moderation  ModerationState
	CreatedAt   time.Time
	UpdatedAt   time.Time
	WithdrawnAt *time.Time
}

// Local reports whether this community published the finding.
func (f Finding) Local() bool { return f.RemoteIRI == "" }

// FindingReport is a revision that a publication covers. It is shown only while its author consents.
type FindingReport struct {
	FindingID  ID `gorm:"primaryKey"`
	RevisionID ID `gorm:"primaryKey"`
}

// ReceivedEvidence is the evidence of one report in a received finding that is too large for one document.
type ReceivedEvidence struct {
	FindingID     ID `gorm:"primaryKey"`
	ID            ID `gorm:"primaryKey"`
	EvidenceBytes int
	Evidence      []Evidence `gorm:"serializer:json"`
}

// TableName is the table of received evidence.
func (ReceivedEvidence) TableName() string { return "received_evidence" }

// CompleteFinding asks for the rest of a received finding that came abridged.
type CompleteFinding struct {
	Finding  ID        `json:"finding"`
	Revision time.Time `json:"revision"`
}

// Kind names the job.
func (CompleteFinding) Kind() string { return "complete_finding" }

// PublicChange says that something which findings draw on has changed. With no id, any finding may have.
type PublicChange struct {
	Description ID `json:"description,omitempty"`
	Report      ID `json:"report,omitempty"`
	Finding     ID `json:"finding,omitempty"`
	// Counts means that only the report's counts of comments and verifications have changed, and no words.
	Counts bool `json:"counts,omitempty"`
}

// Kind names the job.
func (PublicChange) Kind() string { return "public_change" }

// FindingEvent is what happened to a finding.
type FindingEvent string

// The events.
const (
	FindingPublished FindingEvent = "published"
	FindingUpdated   FindingEvent = "updated"
	FindingWithdrawn FindingEvent = "withdrawn"
)

// FederateFinding asks for a local finding's event to be sent to followers.
type FederateFinding struct {
	Finding ID           `json:"finding"`
	Event   FindingEvent `json:"event"`
}

// Kind names the job.
func (FederateFinding) Kind() string { return "federate_finding" }

// FindingChanged asks for webhooks to be told of a finding, local or received.
type FindingChanged struct {
	Finding ID `json:"finding"`
	// TakenBack means that the change removed someone's words.
	TakenBack bool `json:"taken_back,omitempty"`
}

// Kind names the job.
func (FindingChanged) Kind() string { return "finding_changed" }

// NoticeConsentAsked asks a report's author whether it may be part of a finding.
const NoticeConsentAsked NoticeKind = "consent.asked"

// What the ledger records about findings.
const (
	EntryFindingPublished EntryKind = "finding.published"
	EntryFindingWithdrawn EntryKind = "finding.withdrawn"
)
