package backends

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"auditorium/models"
)

// openAIChat speaks the chat completions protocol of OpenAI, Ollama, llama.cpp and their imitators.
type openAIChat struct{ service }

type openAISampling struct {
	MaxTokens           int      `json:"max_tokens,omitempty"`
	MaxCompletionTokens int      `json:"max_completion_tokens,omitempty"`
	Temperature         *float64 `json:"temperature,omitempty"`
	TopP                *float64 `json:"top_p,omitempty"`
	PresencePenalty     *float64 `json:"presence_penalty,omitempty"`
	FrequencyPenalty    *float64 `json:"frequency_penalty,omitempty"`
	Stop                []string `json:"stop,omitempty"`
}

type openAIRequest struct {
	Model         string    `json:"model"`
	Messages      []message `json:"messages"`
	Seed          *int64    `json:"seed,omitempty"`
	Stream        bool      `json:"stream"`
	StreamOptions struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`
	openAISampling
}

// Chat implements Chatter.
func (c openAIChat) Chat(ctx context.Context, r ChatRequest, onText func(string) error) (Reply, error) {
	body := openAIRequest{Model: c.Model, Messages: messages(r.Turns), Stream: true, openAISampling: openAISampling{
		Temperature: cmp.Or(r.Temperature, c.Temperature), TopP: cmp.Or(r.TopP, c.TopP),
		PresencePenalty: r.PresencePenalty, FrequencyPenalty: r.FrequencyPenalty, Stop: r.Stop,
	}}
	body.StreamOptions.IncludeUsage = true
	if r.SystemPrompt != "" {
		body.Messages = slices.Insert(body.Messages, 0, message{Role: "system", Content: r.SystemPrompt})
	}
	if c.LimitField == maxCompletionTokens {
		body.MaxCompletionTokens = c.tokenLimit(r.MaxTokens)
	} else {
		body.MaxTokens = c.tokenLimit(r.MaxTokens)
	}
	if !c.NoSeed {
		body.Seed = r.Seed
	}
	reply := growingReply{onText: onText, Reply: Reply{Generation: generation(c.Model, body.Seed, body.openAISampling)}}
	return c.stream(ctx, "/chat/completions", body, readOpenAIEvent, &reply)
}

func readOpenAIEvent(event []byte) (delta, error) {
	if string(event) == "[DONE]" {
		return delta{last: true}, nil
	}
	var chunk struct {
		Model   string   `json:"model"`
		Error   *problem `json:"error"`
		Choices []struct {
			Delta        struct{ Content, Refusal string } `json:"delta"`
			FinishReason string                            `json:"finish_reason"`
		} `json:"choices"`
		Usage struct {
			InputTokens  int `json:"prompt_tokens"`
			OutputTokens int `json:"completion_tokens"`
		} `json:"usage"`
	}
	if err := json.Unmarshal(event, &chunk); err != nil {
		return delta{}, err
	}
	d := delta{model: chunk.Model, usage: Usage(chunk.Usage), problem: chunk.Error}
	if len(chunk.Choices) == 0 {
		return d, nil
	}
	choice := chunk.Choices[0]
	d.text, d.refusal = choice.Delta.Content+choice.Delta.Refusal, choice.Delta.Refusal != ""
	switch choice.FinishReason {
	case "":
	case "length":
		d.outcome = models.OutcomeCutOff
	case "content_filter":
		d.outcome = models.OutcomeRefused
	default:
		d.outcome = models.OutcomeComplete
	}
	return d, nil
}
