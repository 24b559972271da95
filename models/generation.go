package models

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
}
