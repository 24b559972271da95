package gateway

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"auditorium/audit/backends"
	"auditorium/internal/edge"
	"auditorium/internal/memory"
	"auditorium/models"
)

const (
	maxBody   = 4 << 20
	maxFields = 100
	// maxFieldName bounds, in bytes, what a header repeats of a field's name.
	maxFieldName = 30
)

// completionRequest is OpenAI's request. Its typed fields are those that the gateway itself acts on.
type completionRequest struct {
	Model    string `json:"model"`
	Messages []struct {
		Role       string            `json:"role"`
		Content    content           `json:"content"`
		ToolCalls  []json.RawMessage `json:"tool_calls"`
		ToolCallID string            `json:"tool_call_id"`
	} `json:"messages"`
	Stream        bool `json:"stream"`
	StreamOptions struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`
	N                   int      `json:"n"`
	Temperature         *float64 `json:"temperature"`
	TopP                *float64 `json:"top_p"`
	PresencePenalty     *float64 `json:"presence_penalty"`
	FrequencyPenalty    *float64 `json:"frequency_penalty"`
	Seed                *int64   `json:"seed"`
	Stop                stops    `json:"stop"`
	MaxTokens           int      `json:"max_tokens"`
	MaxCompletionTokens int      `json:"max_completion_tokens"`

	// fields is everything that was sent and is not null.
	fields map[string]json.RawMessage
}

// envelopeFields say what is asked and how to answer. The gateway obeys them, whatever the back end.
var envelopeFields = []string{"model", "messages", "stream", "stream_options", "n"}

// typedFields reach a back end through the fields of a backends.Sampling, and not as they were sent.
var typedFields = []string{"temperature", "top_p", "presence_penalty", "frequency_penalty", "seed", "stop", "max_tokens", "max_completion_tokens"}

// content is a string, or a list of parts that are all text.
type content string

func (c *content) UnmarshalJSON(raw []byte) error {
	if raw[0] != '[' {
		return json.Unmarshal(raw, (*string)(c))
	}
	var parts []struct{ Type, Text string }
	if err := json.Unmarshal(raw, &parts); err != nil {
		return err
	}
	texts := make([]string, len(parts))
	for i, part := range parts {
		if texts[i] = part.Text; part.Type != "text" {
			return models.Invalid("messages", models.Msg("gateway.error.text_only"))
		}
	}
	*c = content(strings.Join(texts, "\n"))
	return nil
}

// stops is a string, or a list of them.
type stops []string

func (s *stops) UnmarshalJSON(raw []byte) error {
	if raw[0] != '"' {
		return json.Unmarshal(raw, (*[]string)(s))
	}
	*s = make(stops, 1)
	return json.Unmarshal(raw, &(*s)[0])
}

func readRequest(c echo.Context) (completionRequest, error) {
	var request completionRequest
	body, err := memory.ReadText(c.Request().Context(), http.MaxBytesReader(c.Response().Writer, c.Request().Body, maxBody))
	if memory.Refused(err) {
		return request, err
	} else if err == nil {
		if err := edge.CheckJSONSize(body); err != nil {
			return request, err
		}
		err = cmp.Or(json.Unmarshal(body, &request), json.Unmarshal(body, &request.fields))
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return request, models.TooLarge(models.Msg("page.too_large").Int("megabytes", maxBody>>20))
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return request, models.Invalid(mismatch.Field, models.Msg("gateway.error.wrong_type", "field", mismatch.Field))
	} else if err != nil && !models.IsKind(err, models.KindInvalid) {
		return request, models.Invalid("body", models.Msg("gateway.error.not_json"))
	} else if len(request.fields) > maxFields {
		return request, models.Invalid("body", models.Msg("gateway.error.too_many_fields").Int("limit", maxFields))
	}
	maps.DeleteFunc(request.fields, func(_ string, value json.RawMessage) bool { return string(value) == "null" })
	return request, err
}

// ignoredBy lists the fields that will not reach that back end, in a form that is safe in a header.
func (r completionRequest) ignoredBy(backend backends.Backend) []string {
	var ignored []string
	for _, name := range slices.Sorted(maps.Keys(r.fields)) {
		if !slices.Contains(envelopeFields, name) && !slices.Contains(backend.Parameters, name) {
			escaped := url.QueryEscape(name)
			ignored = append(ignored, escaped[:min(len(escaped), maxFieldName)])
		}
	}
	return ignored
}

func (r completionRequest) chat() (backends.ChatRequest, error) {
	if r.N > 1 {
		return backends.ChatRequest{}, models.Invalid("n", models.Msg("gateway.error.one_reply"))
	}
	request := backends.ChatRequest{FromApp: true, Sampling: backends.Sampling{
		Temperature: r.Temperature, TopP: r.TopP, PresencePenalty: r.PresencePenalty, FrequencyPenalty: r.FrequencyPenalty,
		Seed: r.Seed, Stop: r.Stop, MaxTokens: max(cmp.Or(r.MaxCompletionTokens, r.MaxTokens), 0), Extra: maps.Clone(r.fields),
	}}
	for _, name := range slices.Concat(envelopeFields, typedFields) {
		delete(request.Extra, name)
	}
	var instructions []string
	var all []backends.Message
	for _, message := range r.Messages {
		sent := backends.Message{Role: message.Role, Content: string(message.Content), ToolCalls: message.ToolCalls, ToolCallID: message.ToolCallID}
		switch role := models.Speaker(sent.Role); role {
		case "system", "developer":
			instructions = append(instructions, sent.Content)
			continue
		case models.SpeakerUser, models.SpeakerAssistant:
			if len(sent.ToolCalls) == 0 || strings.TrimSpace(sent.Content) != "" {
				request.Turns = append(request.Turns, models.Turn{Role: role, Text: sent.Content})
			}
		case backends.RoleTool:
		default:
			return request, models.Invalid("messages", models.Msg("gateway.error.role"))
		}
		all = append(all, sent)
	}
	if slices.ContainsFunc(all, func(m backends.Message) bool { return m.Role == backends.RoleTool || len(m.ToolCalls) > 0 }) {
		request.WithTools = all
	}
	request.SystemPrompt = strings.Join(instructions, "\n\n")
	return request, nil
}
