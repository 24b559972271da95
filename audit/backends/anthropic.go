package backends

import (
	"cmp"
	"context"
	"encoding/json"
)

// anthropicChat speaks Anthropic's Messages protocol, which has no seed and no penalties.
type anthropicChat struct{ service }

const anthropicStop = "stop_sequences"

type anthropicUsage struct {
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
}

// Chat implements Chatter.
func (c anthropicChat) Chat(ctx context.Context, r ChatRequest, onText func(string) error) (Reply, error) {
	ctx, cancel := c.withTimeLimit(ctx)
	defer cancel()
	sent := c.settingsFor(r, maxTokens)
	if temperature, set := sent["temperature"].(float64); set {
		sent["temperature"] = min(temperature, 1) // Other services go up to 2.
	}
	if stop, set := sent["stop"]; set {
		sent[anthropicStop] = stop
		delete(sent, "stop")
	}
	recorded := generation(c.Model, nil, sent)
	translateTools(sent)
	body := sent.request(c.Model, r.messages())
	if r.WithTools != nil {
		body["messages"] = anthropicBlocks(r.WithTools)
	}
	if r.SystemPrompt != "" {
		body["system"] = r.SystemPrompt
	}
	reply, err := c.stream(ctx, "/messages", body, readAnthropicEvent, newReply(r, onText, recorded))
	return c.annotate(r, reply), r.blame(err, sent)
}

func readAnthropicEvent(data []byte) (delta, error) {
	var event struct {
		Type    string   `json:"type"`
		Error   *problem `json:"error"`
		Message struct {
			Model string         `json:"model"`
			Usage anthropicUsage `json:"usage"`
		} `json:"message"`
		Index int                             `json:"index"`
		Block struct{ Type, ID, Name string } `json:"content_block"`
		Delta struct {
			Arguments  string `json:"partial_json"`
			Text       string `json:"text"`
			Thinking   string `json:"thinking"`
			StopReason string `json:"stop_reason"`
		} `json:"delta"`
		Usage anthropicUsage `json:"usage"`
	}
	if err := json.Unmarshal(data, &event); err != nil {
		return delta{}, err
	}
	d := delta{
		text: event.Delta.Text, reasoning: event.Delta.Thinking, model: event.Message.Model, problem: event.Error,
		usage: Usage(cmp.Or(event.Usage, event.Message.Usage)), last: event.Type == "message_stop",
	}
	if event.Block.Type == "tool_use" || event.Delta.Arguments != "" {
		piece := toolCallPiece{Index: event.Index, ID: event.Block.ID}
		piece.Function.Name, piece.Function.Arguments = event.Block.Name, event.Delta.Arguments
		d.calls = []toolCallPiece{piece}
	}
	d.end(event.Delta.StopReason)
	return d, nil
}
