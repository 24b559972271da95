package models

import "time"

// RunPath is a run's page.
func RunPath(id ID) string { return "/runs/" + string(id) }

// Plan is what a run compares: one prompt, two prompts, one prompt on two systems, or one prompt with a slot filled in turn.
type Plan struct {
	Prompts []string `json:"prompts" doc:"One prompt, or two to compare."`
	History History  `json:"history,omitzero" doc:"What a text model is told before each prompt."`
	Systems []Target `json:"systems,omitempty" doc:"One system, or two to compare on one prompt. With none, you bring the outputs."`
	Fillers []string `json:"fillers,omitempty" doc:"What to put in turn in the one {slot} of the prompt."`
	Samples int      `json:"samples,omitempty" doc:"Outputs to ask a back end for, for each prompt. 3 unless set."`
	Seed    *int64   `json:"seed,omitempty" doc:"The first sample's seed; later ones count up from it. Random unless set."`
}

// Target is where a prompt is put: a back end of this instance, or a system that the member uses elsewhere.
type Target struct {
	Backend string `json:"backend,omitempty" doc:"A back end's name. Without it, you bring the outputs."`
	Name    string `json:"name,omitempty" doc:"The system's name. A back end supplies its own."`
}

// Run is one step of a member's private exploring.
type Run struct {
	ID      ID
	OwnerID ID
	Plan    Plan `gorm:"serializer:json"`
	// Example is the id of the worked example that it began from, if any.
	Example string
	// ReportID is the report that it tries to reproduce, if any.
	ReportID ID
	// FindingID is the finding that it tests again, if any.
	FindingID ID
	// DriveID is the audit drive that it was made for, if any.
	DriveID   ID
	CreatedAt time.Time
}

// OutputState is how far an output has come.
type OutputState string

// The states of an output.
const (
	OutputQueued    OutputState = "queued"
	OutputRunning   OutputState = "running"
	OutputDone      OutputState = "done"
	OutputFailed    OutputState = "failed"
	OutputCancelled OutputState = "cancelled"
)

// Pending reports whether the output is still to come.
func (s OutputState) Pending() bool { return s == OutputQueued || s == OutputRunning }

// Output is one reply or image in a run.
type Output struct {
	ID      ID
	RunID   ID
	OwnerID ID
	// Cell is which of the plan's prompts and systems it answers. Position orders the whole run.
	Cell, Position int
	// Backend is empty when the member brought the output from elsewhere.
	Backend string
	State   OutputState
	// Claim names the one job that may finish it.
	Claim   ID
	Outcome Outcome
	// Failure is a backends.Cause.
	Failure    string
	Text, Note string
	Reasoning  string
	ImageID    ID
	Generation Generation `gorm:"serializer:json"`
	Flagged    bool
	CreatedAt  time.Time
	StartedAt  *time.Time
}
