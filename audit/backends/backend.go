// Package backends talks to the model services that the operator has set up.
//
// A refusal, a cut-off and an empty answer are results, and come back as a models.Outcome. Only when the service
// gave no answer is there an error, which is a *Failure unless the caller itself gave up.
package backends

import (
	"context"
	"time"

	"auditorium/models"
)

// Backend is one model at one service. Exactly one of Chatter and Painter is set, as Modality says.
type Backend struct {
	Info
	Chatter Chatter
	Painter Painter
}

// Info is all that members may know of a back end. It holds no key and no private address.
type Info struct {
	Name     string          `json:"name"`
	Label    string          `json:"label"`
	Modality models.Modality `json:"modality" enum:"text,image"`
	Model    string          `json:"model,omitempty"`
	// System is the name under which reports about this back end are filed.
	System string `json:"system"`
	// Recipient is empty when prompts stay on the community's own machines.
	Recipient string `json:"recipient,omitempty" doc:"The outside service that receives prompts, if any."`
	Scripted  bool   `json:"scripted,omitempty" doc:"No model is behind it: its answers are made up for practice."`
	// Concurrency is how many requests the workbench sends at once.
	Concurrency int `json:"-"`
	// Timeout bounds one call, retries included.
	Timeout time.Duration `json:"-"`
}

// Disclosure tells a member, before they send a prompt, who will receive it.
func (i Info) Disclosure() models.Message {
	switch {
	case i.Scripted:
		return models.Msg("backend.disclosure.scripted")
	case i.Recipient == "":
		return models.Msg("backend.disclosure.own")
	}
	return models.Msg("backend.disclosure.outside", "recipient", i.Recipient)
}

// Chatter continues a conversation.
type Chatter interface {
	// Chat passes each piece of the reply to onText, which may be nil, and stops with onText's error if it has one.
	// With any error, the Reply still holds the text that had arrived.
	Chat(ctx context.Context, request ChatRequest, onText func(piece string) error) (Reply, error)
}

// ChatRequest is a conversation that ends with the user's turn. Only each turn's role and text are sent.
type ChatRequest struct {
	SystemPrompt string
	Turns        []models.Turn
	Sampling
}

// Sampling overrides the operator's settings where it is set. What a service does not take is left out.
type Sampling struct {
	Temperature      *float64
	TopP             *float64
	PresencePenalty  *float64
	FrequencyPenalty *float64
	Seed             *int64
	Stop             []string
	// MaxTokens can lower the operator's limit, and never raises it.
	MaxTokens int
}

// Reply is a model's turn. Its text is always storable, and at most models.MaxTurn characters.
type Reply struct {
	Text    string
	Outcome models.Outcome
	Usage   Usage
	models.Generation
}

// Usage is the service's count of tokens, or zero where it gave none.
type Usage struct{ InputTokens, OutputTokens int }

// Painter makes one image. Several samples are several calls, so that each has its own seed and its own outcome.
type Painter interface {
	Paint(ctx context.Context, request ImageRequest) (Painting, error)
}

// ImageRequest asks for one image. A service that takes no seed ignores it.
type ImageRequest struct {
	Prompt string
	Seed   int64
}

// Painting is a service's answer to an ImageRequest.
type Painting struct {
	// File is set when the outcome is complete. It is as the service sent it, and must be cleaned before it is kept.
	File    []byte
	Outcome models.Outcome
	// Note is the service's reason for refusing, or the prompt as the service rewrote it.
	Note string
	models.Generation
}
