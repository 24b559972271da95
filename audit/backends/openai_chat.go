package backends

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync/atomic"
)

// openAIChat speaks the chat completions protocol of OpenAI, Ollama, llama.cpp and their imitators.
type openAIChat struct {
	service
	// rejectsStreamOptions is learnt from the service, so that only its first request is sent twice.
	rejectsStreamOptions *atomic.Bool
}

const streamOptions = "stream_options"

// Chat implements Chatter.
func (c openAIChat) Chat(ctx context.Context, r ChatRequest, onText func(string) error) (Reply, error) {
	ctx, cancel := c.withTimeLimit(ctx)
	defer cancel()
	sent, messages := c.settingsFor(r, cmp.Or(c.LimitField, maxTokens)), r.messages()
	if r.SystemPrompt != "" {
		messages = slices.Concat([]Message{{Role: "system", Content: r.SystemPrompt}}, messages)
	}
	if !c.rejectsStreamOptions.Load() {
		sent[streamOptions] = map[string]bool{"include_usage": true}
	}
	for {
		recorded := maps.Clone(sent)
		delete(recorded, streamOptions)
		delete(recorded, "seed")
		made := generation(c.Model, nil, recorded)
		if _, seeded := sent["seed"]; seeded {
			made.Seed = r.Seed
		}
		reply, err := c.stream(ctx, "/chat/completions", sent.request(c.Model, messages), readOpenAIEvent, newReply(r, onText, made))
		// What was added here, and not chosen by anyone, is no reason to go without a reply.
		rejected := rejectedIn(err, sent)
		if dispensable := rejected == streamOptions || rejected == "seed" && !r.FromApp; !dispensable || reply.Text+reply.Reasoning != "" {
			return c.annotate(r, reply), r.blame(err, sent)
		}
		delete(sent, rejected)
		if rejected == streamOptions {
			c.rejectsStreamOptions.Store(true)
		}
	}
}

// openAIContent is a string or, from Mistral, a list of parts that are text or thinking.
type openAIContent struct{ text, reasoning string }

// UnmarshalJSON implements json.Unmarshaler.
func (c *openAIContent) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, &c.text)
	}
	var parts []struct {
		Text     string
		Thinking openAIContent
	}
	err := json.Unmarshal(data, &parts)
	for _, part := range parts {
		c.text += part.Text
		c.reasoning += part.Thinking.text
	}
	return err
}

func readOpenAIEvent(event []byte) (delta, error) {
	if string(event) == "[DONE]" {
		return delta{last: true}, nil
	}
	var chunk struct {
		Object, Model string
		Error         *problem
		Choices       []struct {
			Delta struct {
				Content            openAIContent
				Refusal, Reasoning string
				ReasoningContent   string          `json:"reasoning_content"`
				ToolCalls          []toolCallPiece `json:"tool_calls"`
			}
			FinishReason string `json:"finish_reason"`
		}
		Usage struct {
			InputTokens  int `json:"prompt_tokens"`
			OutputTokens int `json:"completion_tokens"`
		}
	}
	if err := json.Unmarshal(event, &chunk); err != nil {
		return delta{}, err
	}
	d := delta{model: chunk.Model, usage: Usage(chunk.Usage), problem: chunk.Error}
	if chunk.Object == "error" {
		d.problem = new(readProblem(event))
	}
	if len(chunk.Choices) == 0 {
		return d, nil
	}
	said := chunk.Choices[0].Delta
	d.text, d.refusal, d.calls = said.Content.text+said.Refusal, said.Refusal != "", said.ToolCalls
	d.reasoning = cmp.Or(said.ReasoningContent, said.Reasoning, said.Content.reasoning)
	d.end(chunk.Choices[0].FinishReason)
	return d, nil
}
