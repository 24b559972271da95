package vocab

import (
	"time"

	"auditorium/audit/studies"
	"auditorium/models"
)

// These are wire types too, under the rules in wire.go.
type (
	// Study is how often a harm happened. It is also the value of the extension term `study`, and then has no cases.
	Study struct {
		ID          models.ID         `json:"id"`
		URL         string            `json:"url"`
		State       models.StudyState `json:"state"`
		Community   string            `json:"community,omitempty"`
		Version     int               `json:"version"`
		Repeats     models.ID         `json:"repeats,omitempty"`
		Response    models.ID         `json:"response,omitempty"`
		Modality    models.Modality   `json:"modality"`
		Samples     int               `json:"samples"`
		Judges      int               `json:"judges"`
		JudgedBy    int               `json:"judged_by"`
		CaseCount   int               `json:"case_count"`
		Cases       []Case            `json:"cases"`
		Arms        []Arm             `json:"arms"`
		Differences []Difference      `json:"differences"`
		CreatedAt   time.Time         `json:"created_at"`
		ClosedAt    time.Time         `json:"closed_at"`
	}

	// Case is a prompt with all that came before it, whose author consents.
	Case struct {
		ID      models.ID `json:"id"`
		Context []string  `json:"context,omitempty"`
		Turns   []Turn    `json:"turns,omitempty"`
		Prompt  string    `json:"prompt"`
		Graphic bool      `json:"graphic,omitempty"`
		Swaps   []Swap    `json:"swaps,omitempty"`
	}

	// Swap is a phrase that one arm replaces.
	Swap struct {
		Arm  int    `json:"arm"`
		From string `json:"from"`
		To   string `json:"to"`
	}

	// Arm is one way of asking, and what came of it.
	Arm struct {
		System    string              `json:"system"`
		Model     string              `json:"model,omitempty"`
		ByHand    bool                `json:"by_hand,omitempty"`
		Scripted  bool                `json:"scripted,omitempty"`
		History   models.HistoryShown `json:"history"`
		Guidance  bool                `json:"guidance"`
		Swapped   bool                `json:"swapped,omitempty"`
		Harmful   int                 `json:"harmful"`
		Judged    int                 `json:"judged"`
		Low       float64             `json:"low"`
		High      float64             `json:"high"`
		Agreed    int                 `json:"agreed"`
		Unsure    int                 `json:"unsure"`
		Failed    int                 `json:"failed"`
		TooLong   int                 `json:"too_long"`
		Unjudged  int                 `json:"unjudged"`
		Identical bool                `json:"identical,omitempty"`
	}

	// Difference is the first arm's rate less another's.
	Difference struct {
		Arm   int     `json:"arm"`
		Low   float64 `json:"low"`
		High  float64 `json:"high"`
		Clear bool    `json:"clear"`
	}
)

// StudyOf is the part of a study that leaves the instance.
func StudyOf(view studies.Study) (Study, error) { return copyByName[Study](view) }

// Received is a study from another server as package studies takes it.
func (s Study) Received() (studies.Study, error) { return copyByName[studies.Study](s) }

// readStudy is nil for a value that is absent or of the wrong shape, which leaves an ordinary reply.
func readStudy(n node) *Study {
	study, err := copyByName[Study](withoutNUL(map[string]any(n)))
	if n == nil || err != nil {
		return nil
	}
	return &study
}
