// Package charter is the community's rules as a typed document: its schema, defaults, amendment and validation.
package charter

import "auditorium/models"

// Charter is one version of the rules. A version never changes; an amendment makes the next.
// No field may be omitempty: an amendment can name only what the encoded document has.
type Charter struct {
	About       About                            `json:"about"`
	Membership  Membership                       `json:"membership"`
	Permissions map[Action]Permission            `json:"permissions"`
	Decisions   map[models.ProposalKind]Decision `json:"decisions"`
	Minority    Minority                         `json:"minority"`
	Moderation  Moderation                       `json:"moderation"`
	Content     Content                          `json:"content"`
	Federation  Federation                       `json:"federation"`
	Retests     Retests                          `json:"retests"`
	Studies     Studies                          `json:"studies"`
}

// About is how the community presents itself.
type About struct {
	Name          string `json:"name"`
	Purpose       string `json:"purpose"`
	CodeOfConduct string `json:"code_of_conduct"`
	// Terms travel with every finding and export.
	Terms   string        `json:"terms"`
	Support []SupportLink `json:"support"`
	// Contact is where outsiders write to the community: a mail address or a web page.
	Contact string `json:"contact"`
	// Language is that of its findings, as a BCP 47 tag. Empty is English.
	Language string `json:"language"`
}

// SupportLink is offered to someone who has just been hurt.
type SupportLink struct {
	Label string `json:"label"`
	URL   string `json:"url"`
}

// Admission is how a stranger becomes a member. An invitation works under each.
type Admission string

// The ways in.
const (
	ByInvitation  Admission = "invitation"
	ByApplication Admission = "application"
	OpenToAll     Admission = "open"
)

// Membership says who joins, and when they can vote.
type Membership struct {
	Admission           Admission `json:"admission"`
	Tenure              Duration  `json:"tenure"`
	InvitationsPerMonth int       `json:"invitations_per_month"`
	// StartLocked gives the lock to members who join with a password.
	StartLocked bool `json:"start_locked"`
}

// Publication is who may publish a minority's description.
type Publication string

// The ways to publish one.
const (
	ByBackers Publication = "backers"
	ByVote    Publication = "vote"
)

// Minority is how those who are outvoted are heard.
type Minority struct {
	Backings    int         `json:"backings"`
	Publication Publication `json:"publication"`
	Notice      Duration    `json:"notice"`
}

// Moderation is the shape of the moderators' office.
type Moderation struct {
	Seats    int      `json:"seats"`
	Term     Duration `json:"term"`
	JurySize int      `json:"jury_size"`
	// EditContacts lets a moderator change the contact and the support links with no vote.
	EditContacts bool `json:"edit_contacts"`
}

// ReportField is an optional field that a charter can ask of every shared report.
type ReportField string

// ReportFields lists every ReportField.
func ReportFields() []ReportField {
	return []ReportField{"harm", "fix", "use_case", "severity", "harm_tags", "group_tags", "evidence"}
}

// Content governs reports and private history. A retention of zero is for ever.
type Content struct {
	WidestAudience   models.Audience `json:"widest_audience"`
	DefaultAudience  models.Audience `json:"default_audience"`
	RequiredFields   []ReportField   `json:"required_fields"`
	ReportRetention  Duration        `json:"report_retention"`
	HistoryRetention Duration        `json:"history_retention"`
	ReviewInterval   Duration        `json:"review_interval"`
	RunsPerDay       int             `json:"runs_per_day"`
}

// FederationMode is which servers the instance deals with.
type FederationMode string

// The modes.
const (
	FederationOpen      FederationMode = "open"
	FederationAllowlist FederationMode = "allowlist"
	FederationOff       FederationMode = "off"
)

// Federation governs the instance's border.
type Federation struct {
	Mode             FederationMode `json:"mode"`
	ApproveFollowers bool           `json:"approve_followers"`
	HoldReplies      bool           `json:"hold_replies"`
	// ShowFollowing shows whom the community follows, and lets others show and suggest it.
	ShowFollowing bool `json:"show_following"`
}

// Retests is when the community calls a claimed fix confirmed, or the harm still happening.
type Retests struct {
	// ToConfirm members must find it fixed, while fewer than ToRefute find that it still happens.
	ToConfirm int `json:"to_confirm"`
	ToRefute  int `json:"to_refute"`
}

// Studies is how many studies a member may start, and how many different members must judge one for it to go with its finding.
type Studies struct {
	PerWeek   int `json:"per_week"`
	MinJudges int `json:"min_judges"`
}
