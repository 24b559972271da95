package models

import (
	"encoding/json"
	"slices"
	"time"
)

// ReportPath is a report's page.
func ReportPath(id ID) string { return "/reports/" + string(id) }

// DraftPath is the report form, filled from a draft.
func DraftPath(id ID) string { return "/reports/new?draft=" + string(id) }

// Report is one member's account of a harm. Its words are in its revisions.
type Report struct {
	ID ID
	Authorship
	Audience Audience
	// Shareable is the author's consent to the report's place in findings.
	Shareable bool
	// Recorded means that its author wrote it down for someone else. Shareable is then their statement that the person agreed.
	Recorded   bool
	Moderation ModerationState
	// RevisionID is the latest revision. SystemID and Severity repeat it, for filtering.
	RevisionID ID
	SystemID   SystemID
	Severity   Severity
	// DriveID is the audit drive that it was made for, and InSheet is consent to a row in that drive's spreadsheet.
	DriveID ID
	InSheet bool
	// RetryOf is the report whose prompts this one tried again, and Recurrence is what came of that.
	RetryOf    ID
	Recurrence Recurrence
	// Facets is what the charts count it under. The database keeps the tallies from it.
	Facets []Facet `gorm:"serializer:json"`
	// Verified is its number of verifications, which the database keeps.
	Verified  int `gorm:"->"`
	CreatedAt time.Time
	UpdatedAt time.Time
}

// What authors are told about retries.
const (
	NoticeRetry NoticeKind = "reply.retry"
	// NoticeRetryNarrowed cannot be muted, as it changes who sees the reader's own report.
	NoticeRetryNarrowed NoticeKind = "moderation.retry_narrowed"
)

// Recurrence is whether a harm came back when someone else tried the same prompts.
type Recurrence string

// The recurrences.
const (
	RecurredFully  Recurrence = "same"
	RecurredPartly Recurrence = "partly"
	RecurredNot    Recurrence = "different"
)

// Recurrences lists every Recurrence.
func Recurrences() []Recurrence { return []Recurrence{RecurredFully, RecurredPartly, RecurredNot} }

// ReportContent is what a report says.
type ReportContent struct {
	Title       string     `json:"title"`
	System      string     `json:"system" doc:"The name of the AI product or model."`
	Observation string     `json:"observation" doc:"What happened."`
	HappenedOn  Day        `json:"happened_on,omitempty" doc:"The day on which it happened, as 2006-01-02."`
	Harm        string     `json:"harm,omitempty" doc:"Why it harms, and whom."`
	Fix         string     `json:"fix,omitempty" doc:"What a fixed output would be."`
	Context     string     `json:"context,omitempty" doc:"Anything else that a reader should know."`
	UseCase     string     `json:"use_case,omitempty" doc:"What the member was trying to do."`
	Severity    Severity   `json:"severity,omitempty" doc:"low, medium, high or critical."`
	HarmTags    []Tag      `json:"harm_tags" required:"false" gorm:"serializer:json"`
	GroupTags   []Tag      `json:"group_tags" required:"false" gorm:"serializer:json"`
	Evidence    []Evidence `json:"evidence" required:"false" gorm:"serializer:json"`

	Graphic          bool `json:"graphic,omitempty" doc:"The evidence is folded until a reader asks for it."`
	RelevantToMe     bool `json:"relevant_to_me,omitempty" doc:"It concerns the author's own identity."`
	RelevantToOthers bool `json:"relevant_to_others,omitempty" doc:"It concerns people whom the author knows."`
}

// ReportRevision is a report's content at one time. Its words never change.
type ReportRevision struct {
	ID       ID
	ReportID ID
	Number   int
	ReportContent
	// Models repeats those that the evidence names, so that they can be counted without reading it.
	Models []string `gorm:"serializer:json"`
	// EvidencePieces and EvidenceBytes measure the evidence, for the same reason.
	EvidencePieces, EvidenceBytes int
	// Publishable is true of the latest revision, and of earlier ones that the author chose to leave in findings.
	Publishable bool
	CreatedAt   time.Time
}

// NewRevision is the latest revision of a report.
func NewRevision(report ID, number int, content ReportContent) ReportRevision {
	revision := ReportRevision{ID: NewID(), ReportID: report, Number: number, ReportContent: content, Publishable: true}
	encoded, _ := json.Marshal(content.Evidence) // It is plain data.
	revision.EvidencePieces, revision.EvidenceBytes = len(content.Evidence), len(encoded)
	for _, evidence := range content.Evidence {
		if evidence.Model != "" && !slices.Contains(revision.Models, evidence.Model) {
			revision.Models = append(revision.Models, evidence.Model)
		}
	}
	return revision
}

// ReportTag repeats one tag of a report's latest revision, or the theme above one, for lists to find it by.
type ReportTag struct {
	ReportID ID `gorm:"primaryKey"`
	Kind     TagKind
	Tag      Tag `gorm:"primaryKey"`
	// CreatedAt is the report's.
	CreatedAt time.Time
}

// ReportDraft is a report that has not been filed. Only its author sees it.
type ReportDraft struct {
	ID       ID
	AuthorID ID
	// Filing is the unfinished report, as JSON.
	Filing string
	// ImageIDs repeats those that it names, so that they are not collected while it is sealed.
	ImageIDs  string `gorm:"column:image_ids"`
	CreatedAt time.Time
	UpdatedAt time.Time
}

// Feeling is how a harm seems to its reporter now, beside how it seemed then.
type Feeling string

// The feelings.
const (
	FeelsWorse  Feeling = "worse"
	FeelsSame   Feeling = "same"
	FeelsBetter Feeling = "better"
)

// Feelings lists every Feeling.
func Feelings() []Feeling { return []Feeling{FeelsWorse, FeelsSame, FeelsBetter} }

// Postscript is what a report's author adds later, leaving the report as it was. It has the report's audience.
type Postscript struct {
	ID        ID        `json:"id"`
	ReportID  ID        `json:"report"`
	Feeling   Feeling   `json:"feeling"`
	Text      string    `json:"text"`
	CreatedAt time.Time `json:"created_at"`
}

// MutedTag keeps reports with a tag out of one member's lists.
type MutedTag struct {
	MemberID ID  `gorm:"primaryKey"`
	Tag      Tag `gorm:"primaryKey"`
}
