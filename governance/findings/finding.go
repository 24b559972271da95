package findings

import (
	"time"

	"auditorium/audit/catalog"
	"auditorium/audit/studies"
	"auditorium/governance/ledger"
	"auditorium/models"
)

// Finding is a published description. It is the same for every viewer, as all of it is public.
type Finding struct {
	ID     models.ID `json:"id"`
	URL    string    `json:"url"`
	Origin Origin    `json:"origin"`
	// Withdrawn is set only in a list of changes.
	Withdrawn  bool `json:"withdrawn,omitempty" doc:"With updated_since: delete your copy. Only id, url and updated_at are filled."`
	LeftFilter bool `json:"left_filter,omitempty" doc:"With withdrawn: it still stands, but has lost someone's words and does not pass the filter."`
	Content
	PublishedAt time.Time `json:"published_at"`
	UpdatedAt   time.Time `json:"updated_at"`
}

// Origin is the community that published a finding.
type Origin struct {
	Local  bool   `json:"local"`
	Name   string `json:"name"`
	Handle string `json:"handle" doc:"As @name@host."`
	URL    string `json:"url" doc:"The finding's page at its origin."`
}

// Content is all that travels between instances.
type Content struct {
	Title     string           `json:"title"`
	Text      string           `json:"text"`
	Instead   string           `json:"instead"`
	Version   int              `json:"version"`
	Standing  models.Standing  `json:"standing"`
	Severity  models.Severity  `json:"severity,omitempty"`
	Systems   []catalog.System `json:"systems"`
	HarmTags  []models.Tag     `json:"harm_tags"`
	GroupTags []models.Tag     `json:"group_tags"`
	Credit    string           `json:"credit,omitempty" doc:"The author's handle, if they asked to be named."`

	Votes   []Vote          `json:"votes"`
	Reports []Report        `json:"reports"`
	Studies []studies.Study `json:"studies,omitempty" doc:"How often it happens: each study of these words that enough members judged."`
	// DissentCount includes dissent whose words stay with the community. Replies are not counted.
	DissentCount int       `json:"dissent_count"`
	Dissents     []Dissent `json:"dissents"`

	// Incomplete is this instance's own note, and does not travel.
	Incomplete bool `json:"incomplete,omitempty" doc:"Some reports, evidence or dissent of this received finding have not arrived. Its source has them."`

	Letters   []Letter   `json:"letters,omitzero" doc:"Who has been told, and when. With none, nobody has."`
	Responses []Response `json:"responses"`
	Status    Status     `json:"status" doc:"unanswered, acknowledged, investigating, declined, fix_claimed, confirmed_fixed or still_happening."`

	Terms  string      `json:"terms,omitempty" doc:"The community's terms of use for its findings."`
	Ledger ledger.Head `json:"ledger" doc:"The origin's ledger as it stood at publication."`
}

// Vote is the result of one vote on the description or the finding.
type Vote struct {
	Kind  models.ProposalKind  `json:"kind"`
	State models.ProposalState `json:"state"`
	models.Totals
	DecidedBy  models.Deciders `json:"decided_by"`
	Electorate int             `json:"electorate"`
	ClosedAt   time.Time       `json:"closed_at"`
}

// Report is the published revision of a report whose author consents.
type Report struct {
	ID models.ID `json:"id"`
	models.ReportContent
	Omitted      *OmittedEvidence `json:"evidence_omitted,omitempty" doc:"This answer had no room for the report's evidence. GET /findings/{id}/reports has it."`
	Recorded     bool             `json:"recorded_for_someone_else,omitempty" doc:"A member wrote it down for the person to whom it happened."`
	PersonAgreed bool             `json:"person_agreed,omitempty" doc:"That member states that the person agreed to its publication."`
	models.Reception
	Credit    string    `json:"credit,omitempty"`
	CreatedAt time.Time `json:"created_at"`

	// loaded is what Omitted was before the evidence was read.
	loaded OmittedEvidence
}

// Dissent is a dissent, or a reply to one, whose author lets its words travel.
type Dissent struct {
	ID        models.ID `json:"id"`
	Parent    models.ID `json:"parent,omitempty" doc:"What it replies to, which may itself have stayed with the community."`
	Version   int       `json:"version"`
	Text      string    `json:"text"`
	Credit    string    `json:"credit,omitempty"`
	CreatedAt time.Time `json:"created_at"`
}
