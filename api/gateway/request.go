package gateway

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"auditorium/audit/backends"
	"auditorium/models"
)

const maxBody = 4 << 20

// completionRequest is the part of OpenAI's request that the gateway acts on. Apps send much more, which is passed over.
type completionRequest struct {
	Model    string `json:"model"`
	Messages []struct {
		Role    string  `json:"role"`
		Content content `json:"content"`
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
}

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
	err := json.NewDecoder(http.MaxBytesReader(c.Response().Writer, c.Request().Body, maxBody)).Decode(&request)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return request, models.TooLarge(models.Msg("page.too_large").Int("megabytes", maxBody>>20))
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return request, models.Invalid(mismatch.Field, models.Msg("gateway.error.wrong_type", "field", mismatch.Field))
	} else if err != nil && !models.IsKind(err, models.KindInvalid) {
		return request, models.Invalid("body", models.Msg("gateway.error.not_json"))
	}
	return request, err
}

func (r completionRequest) chat() (backends.ChatRequest, error) {
	if r.N > 1 {
		return backends.ChatRequest{}, models.Invalid("n", models.Msg("gateway.error.one_reply"))
	}
	request := backends.ChatRequest{Sampling: backends.Sampling{
		Temperature: r.Temperature, TopP: r.TopP, PresencePenalty: r.PresencePenalty, FrequencyPenalty: r.FrequencyPenalty,
		Seed: r.Seed, Stop: r.Stop, MaxTokens: max(cmp.Or(r.MaxCompletionTokens, r.MaxTokens), 0),
	}}
	var instructions []string
	for _, message := range r.Messages {
		switch role := models.Speaker(message.Role); role {
		case models.SpeakerUser, models.SpeakerAssistant:
			request.Turns = append(request.Turns, models.Turn{Role: role, Text: string(message.Content)})
		case "system", "developer":
			instructions = append(instructions, string(message.Content))
		default:
			return request, models.Invalid("messages", models.Msg("gateway.error.role"))
		}
	}
	request.SystemPrompt = strings.Join(instructions, "\n\n")
	return request, nil
}
