package models

import "time"

// ReportPath is a report's page.
func ReportPath(id ID) string { return "/reports/" + string(id) }

// Report is one member's account of a harm. Its words are in its revisions.
type Report struct {
	ID ID
	Authorship
	Audience Audience
	// Shareable is the author's consent to the report's place in findings.
	Shareable  bool
	Moderation ModerationState
	// RevisionID is the latest revision. SystemID and Severity repeat it, for filtering.
	RevisionID ID
	SystemID   SystemID
	Severity   Severity
	CreatedAt  time.Time
	UpdatedAt  time.Time
}

// ReportContent is what a report says.
type ReportContent struct {
	Title       string     `json:"title"`
	System      string     `json:"system" doc:"The name of the AI product or model."`
	Observation string     `json:"observation" doc:"What happened."`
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
	// Publishable is true of the latest revision, and of earlier ones that the author chose to leave in findings.
	Publishable bool
	CreatedAt   time.Time
}

// ReportTag repeats one tag of a report's latest revision, for filtering and counting.
type ReportTag struct {
	ReportID ID      `gorm:"primaryKey"`
	Kind     TagKind `gorm:"primaryKey"`
	Tag      Tag     `gorm:"primaryKey"`
}
