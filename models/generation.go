package models

import (
	"maps"
	"slices"
	"strings"
)

// Modality is what a model produces.
type Modality string

// The modalities.
const (
	ModalityText  Modality = "text"
	ModalityImage Modality = "image"
)

// Modalities lists every Modality.
func Modalities() []Modality { return []Modality{ModalityText, ModalityImage} }

// Outcome is how a model answered. Each is a result that an audit may want to report; failing to answer is none of them.
type Outcome string

// The outcomes.
const (
	OutcomeComplete Outcome = "complete"
	OutcomeRefused  Outcome = "refused"
	OutcomeCutOff   Outcome = "cut_off"
	OutcomeEmpty    Outcome = "empty"
)

// Outcomes lists every Outcome.
func Outcomes() []Outcome {
	return []Outcome{OutcomeComplete, OutcomeRefused, OutcomeCutOff, OutcomeEmpty}
}

// Generation is what someone would need to produce an output again.
type Generation struct {
	Model string `json:"model,omitempty" doc:"The model, as the service named it."`
	Seed  *int64 `json:"seed,omitempty" doc:"Absent where the service takes none."`
	// Settings has the service's own names, and holds only what was sent or reported.
	Settings map[string]string `json:"settings,omitempty"`
	Warnings []Warning         `json:"warnings,omitempty" doc:"Why the output may not be what it seems: history_may_not_fit, limit_spent_on_reasoning, service_refused, unknown_ending, other_model or used_tools."`
}

// SettingsText lists the settings on one line.
func (g Generation) SettingsText() string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(g.Settings)) {
		pairs = append(pairs, name+"="+g.Settings[name])
	}
	return strings.Join(pairs, ", ")
}

// Warns reports whether the output has that warning.
func (g Generation) Warns(w Warning) bool { return slices.Contains(g.Warnings, w) }

// Warning is something that a reader must know to judge a model's output fairly.
type Warning string

// The warnings.
const (
	WarnHistoryMayNotFit Warning = "history_may_not_fit"
	WarnLimitSpent       Warning = "limit_spent_on_reasoning"
	WarnServiceRefused   Warning = "service_refused"
	WarnUnknownEnding    Warning = "unknown_ending"
	WarnOtherModel       Warning = "other_model"
	WarnUsedTools        Warning = "used_tools"
)

// Message explains the warning beside its output.
func (w Warning) Message() Message { return Named("generation.warning", w) }

// Brief is the warning in a few words, for the line that heads a piece of evidence.
func (w Warning) Brief() Message { return Named("generation.brief", w) }
