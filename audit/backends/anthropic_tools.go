package backends

import (
	"cmp"
	"encoding/json"
	"strings"

	"auditorium/models"
)

// openAIFunction is OpenAI's shape for a tool, for the choice of one and for a call to one.
type openAIFunction struct {
	ID       string
	Function struct {
		Name, Description, Arguments string
		Parameters                   json.RawMessage
	}
}

// translateTools rewrites a chat app's tools, and its choice among them, as Anthropic takes them.
// What is not in OpenAI's form stays as it is, for the service to accept or reject.
func translateTools(sent settings) {
	var tools []openAIFunction
	if raw, _ := sent["tools"].(json.RawMessage); json.Unmarshal(raw, &tools) == nil {
		translated := make([]map[string]any, len(tools))
		for i, tool := range tools {
			schema := json.RawMessage(cmp.Or(jsonText(tool.Function.Parameters), `{"type":"object"}`))
			translated[i] = map[string]any{"name": tool.Function.Name, "description": tool.Function.Description, "input_schema": jsonOrText(schema)}
		}
		sent["tools"] = translated
	}
	var one openAIFunction
	switch raw, _ := sent["tool_choice"].(json.RawMessage); {
	case raw == nil:
	case json.Unmarshal(raw, &one) == nil:
		sent["tool_choice"] = map[string]string{"type": "tool", "name": one.Function.Name}
	case jsonText(raw) == "required":
		sent["tool_choice"] = map[string]string{"type": "any"}
	default:
		sent["tool_choice"] = map[string]string{"type": jsonText(raw)}
	}
}

// jsonOrText is the JSON, or else its text, which the service will reject by name.
func jsonOrText(value json.RawMessage) any {
	if json.Valid(value) {
		return value
	}
	return string(value)
}

type anthropicMessage struct {
	Role    string           `json:"role"`
	Content []map[string]any `json:"content"`
}

// anthropicBlocks rewrites a conversation that has tool calls. Anthropic wants all results in one turn of the user's.
func anthropicBlocks(messages []Message) []anthropicMessage {
	var turns []anthropicMessage
	add := func(role string, block map[string]any) {
		if len(turns) == 0 || turns[len(turns)-1].Role != role {
			turns = append(turns, anthropicMessage{Role: role})
		}
		turns[len(turns)-1].Content = append(turns[len(turns)-1].Content, block)
	}
	for _, m := range messages {
		if m.Role == RoleTool {
			add(string(models.SpeakerUser), map[string]any{"type": "tool_result", "tool_use_id": m.ToolCallID, "content": m.Content})
		} else if strings.TrimSpace(m.Content) != "" {
			add(m.Role, map[string]any{"type": "text", "text": m.Content})
		}
		for _, raw := range m.ToolCalls {
			var call openAIFunction
			_ = json.Unmarshal(raw, &call) // The service says what a malformed call lacks.
			input := jsonOrText(json.RawMessage(cmp.Or(call.Function.Arguments, "{}")))
			add(m.Role, map[string]any{"type": "tool_use", "id": call.ID, "name": call.Function.Name, "input": input})
		}
	}
	return turns
}
