// Package backends talks to the model services that the operator has set up.
//
// A refusal, a cut-off and an empty answer are results, and come back as a models.Outcome. Only when the service
// gave no answer is there an error, which is a *Failure unless the caller itself gave up.
package backends

import (
	"context"
	"encoding/json"
	"time"

	"auditorium/models"
)

// Backend is one model at one service. Exactly one of Chatter and Painter is set, as Modality says.
type Backend struct {
	Info
	Chatter Chatter
	Painter Painter
	// Parameters are the fields of a Sampling that reach the model, under OpenAI's names.
	Parameters []string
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
	// WithTools, if set, is sent in place of Turns. It is the same conversation with a chat app's tool calls and their results.
	WithTools []Message
	Sampling
	// FromApp says that a member's chat app chose the Sampling, and is to be told if the service rejects part of it.
	// Otherwise a rejected seed is left out, and the Reply records none.
	FromApp bool
	// OnReasoning, which may be nil, is to the model's reasoning what onText is to its reply.
	OnReasoning func(piece string) error
}

// Message is a turn as the chat protocols write it.
type Message struct {
	Role       string            `json:"role"`
	Content    string            `json:"content"`
	ToolCalls  []json.RawMessage `json:"tool_calls,omitempty"`
	ToolCallID string            `json:"tool_call_id,omitempty"`
}

// RoleTool is the role of a Message that holds a tool's result.
const RoleTool = "tool"

// ToolCall is a model's request that a chat app run one of its tools.
type ToolCall struct{ ID, Name, Arguments string }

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
	// Extra holds any other fields of OpenAI's request. Those among the back end's Parameters are sent as they are.
	Extra map[string]json.RawMessage
}

// Reply is a model's turn. Its text and reasoning are always storable, and each at most models.MaxTurn characters.
type Reply struct {
	Text string
	// Reasoning is what the model wrote to itself first, where the service shows it. It is never sent back as history.
	Reasoning string
	ToolCalls []ToolCall
	Outcome   models.Outcome
	Usage     Usage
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
