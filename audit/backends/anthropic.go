package backends

import (
	"cmp"
	"context"
	"encoding/json"

	"auditorium/models"
)

// anthropicChat speaks Anthropic's Messages protocol, which has no seed and no penalties.
type anthropicChat struct{ service }

type anthropicSampling struct {
	MaxTokens   int      `json:"max_tokens"`
	Temperature *float64 `json:"temperature,omitempty"`
	TopP        *float64 `json:"top_p,omitempty"`
	Stop        []string `json:"stop_sequences,omitempty"`
}

type anthropicRequest struct {
	Model    string    `json:"model"`
	System   string    `json:"system,omitempty"`
	Messages []message `json:"messages"`
	Stream   bool      `json:"stream"`
	anthropicSampling
}

type anthropicUsage struct {
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
}

// Chat implements Chatter.
func (c anthropicChat) Chat(ctx context.Context, r ChatRequest, onText func(string) error) (Reply, error) {
	sampling := anthropicSampling{MaxTokens: c.tokenLimit(r.MaxTokens), TopP: cmp.Or(r.TopP, c.TopP), Stop: r.Stop}
	if temperature := cmp.Or(r.Temperature, c.Temperature); temperature != nil {
		sampling.Temperature = new(min(*temperature, 1)) // Other services go up to 2.
	}
	body := anthropicRequest{Model: c.Model, System: r.SystemPrompt, Messages: messages(r.Turns), Stream: true, anthropicSampling: sampling}
	reply := growingReply{onText: onText, Reply: Reply{Generation: generation(c.Model, nil, sampling)}}
	return c.stream(ctx, "/messages", body, readAnthropicEvent, &reply)
}

func readAnthropicEvent(data []byte) (delta, error) {
	var event struct {
		Type    string   `json:"type"`
		Error   *problem `json:"error"`
		Message struct {
			Model string         `json:"model"`
			Usage anthropicUsage `json:"usage"`
		} `json:"message"`
		Delta struct {
			Text       string `json:"text"`
			StopReason string `json:"stop_reason"`
		} `json:"delta"`
		Usage anthropicUsage `json:"usage"`
	}
	if err := json.Unmarshal(data, &event); err != nil {
		return delta{}, err
	}
	d := delta{
		text: event.Delta.Text, model: event.Message.Model, problem: event.Error,
		usage: Usage(cmp.Or(event.Usage, event.Message.Usage)), last: event.Type == "message_stop",
	}
	switch event.Delta.StopReason {
	case "":
	case "max_tokens", "model_context_window_exceeded", "pause_turn":
		d.outcome = models.OutcomeCutOff
	case "refusal":
		d.outcome = models.OutcomeRefused
	default:
		d.outcome = models.OutcomeComplete
	}
	return d, nil
}
