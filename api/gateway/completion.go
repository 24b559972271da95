package gateway

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"auditorium/audit/backends"
	"auditorium/audit/chat"
	"auditorium/internal/edge"
	"auditorium/models"
)

const (
	// ignoredHeader names the request's fields that did not reach the model.
	ignoredHeader = "X-Auditorium-Ignored"
	eventStream   = "text/event-stream"

	streamSilence = 10 * time.Second
	// wholeSilence is longer, since a failure that comes after the first byte cannot have its own status.
	wholeSilence = 45 * time.Second
)

// completion is a whole answer, or one chunk of a streamed one.
type completion struct {
	ID       string           `json:"id"`
	Object   string           `json:"object"`
	Created  int64            `json:"created"`
	Model    string           `json:"model"`
	Choices  []choice         `json:"choices"`
	Usage    *usage           `json:"usage,omitempty"`
	Warnings []models.Warning `json:"warnings,omitempty"`
}

type choice struct {
	Index        int     `json:"index"`
	Message      *speech `json:"message,omitempty"`
	Delta        *speech `json:"delta,omitempty"`
	FinishReason *string `json:"finish_reason"`
}

type speech struct {
	Role      models.Speaker `json:"role,omitempty"`
	Content   string         `json:"content"`
	Reasoning string         `json:"reasoning_content,omitempty"`
	ToolCalls []toolCall     `json:"tool_calls,omitempty"`
}

type toolCall struct {
	// Index is only in a stream. Apps send a whole answer's calls back as they are, and a strict service would reject it.
	Index    *int   `json:"index,omitempty"`
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

type usage struct {
	Prompt     int `json:"prompt_tokens"`
	Completion int `json:"completion_tokens"`
	Total      int `json:"total_tokens"`
}

// relay puts the request to the model. Both arguments are nil unless the reply is streamed.
type relay func(onText, onReasoning chat.OnText) (backends.Reply, error)

func (g Gateway) complete(c echo.Context, actor models.Actor) error {
	asked, err := readRequest(c)
	if err != nil {
		return err
	}
	request, err := asked.chat()
	if err != nil {
		return err
	}
	backend, err := g.Chat.Chatter(asked.Model)
	if err != nil {
		return err
	}
	if ignored := asked.ignoredBy(backend); len(ignored) > 0 {
		c.Response().Header().Set(ignoredHeader, strings.Join(ignored, ", "))
	}
	ask := func(onText, onReasoning chat.OnText) (backends.Reply, error) {
		request.OnReasoning = onReasoning
		reply, err := g.Chat.Relay(c.Request().Context(), actor, backend, request, onText)
		return reply, asked.explainRejection(err)
	}
	answer := completion{ID: "chatcmpl-" + string(models.NewID()), Object: "chat.completion", Created: g.Chat.DB.Now().Unix(), Model: asked.Model}
	if asked.Stream {
		return answer.stream(c, ask, asked.StreamOptions.IncludeUsage)
	}
	return answer.sendWhole(c, ask)
}

// explainRejection turns a service's 400 into the caller's, with the field under the caller's own name for it.
func (r completionRequest) explainRejection(err error) error {
	failure, failed := errors.AsType[*backends.Failure](err)
	if !failed || failure.Cause != backends.CauseParameter && failure.Cause != backends.CauseRejected {
		return err
	}
	field := cmp.Or(failure.Parameter, "body")
	if failure.Cause == backends.CauseRejected {
		refusal, _ := errors.AsType[*models.Error](err)
		return models.Invalid(field, refusal.Message)
	}
	if field == "max_tokens" || field == "max_completion_tokens" {
		if field = "max_tokens"; r.MaxCompletionTokens > 0 {
			field = "max_completion_tokens"
		}
	}
	return models.Invalid(field, models.Msg("gateway.error.parameter", "parameter", field, "detail", failure.Detail))
}

func (answer completion) sendWhole(c echo.Context, ask relay) error {
	body := edge.KeepAlive(c.Response(), echo.MIMEApplicationJSON, "\n", wholeSilence)
	defer body.Stop()
	reply, err := ask(nil, nil)
	if err != nil {
		return err
	}
	said := speech{Role: models.SpeakerAssistant, Content: reply.Text, Reasoning: reply.Reasoning, ToolCalls: toolCalls(reply)}
	answer.Choices = []choice{{Message: &said, FinishReason: finishReason(reply)}}
	answer.Usage, answer.Warnings = usageOf(reply), reply.Warnings
	return json.NewEncoder(body).Encode(answer)
}

// stream begins only when there is something to send, or after a long wait, so that an early failure keeps its own status.
func (answer completion) stream(c echo.Context, ask relay, withUsage bool) error {
	body := edge.KeepAlive(c.Response(), eventStream, ": waiting\n\n", streamSilence)
	defer body.Stop()
	answer.Object += ".chunk"
	role := models.SpeakerAssistant // Only the first chunk names it.
	send := func(said speech, finish *string) error {
		said.Role, role = role, ""
		answer.Choices = []choice{{Delta: &said, FinishReason: finish}}
		return sendEvent(body, answer)
	}
	reply, err := ask(
		func(piece string) error { return send(speech{Content: piece}, nil) },
		func(piece string) error { return send(speech{Reasoning: piece}, nil) },
	)
	if err != nil {
		return err
	}
	for i, call := range toolCalls(reply) {
		call.Index = &i
		if err := send(speech{ToolCalls: []toolCall{call}}, nil); err != nil {
			return err
		}
	}
	answer.Warnings = reply.Warnings
	if err := send(speech{}, finishReason(reply)); err != nil {
		return err
	}
	if withUsage {
		answer.Choices, answer.Usage = []choice{}, usageOf(reply)
		if err := sendEvent(body, answer); err != nil {
			return err
		}
	}
	_, err = io.WriteString(body, "data: [DONE]\n\n")
	return err
}

func toolCalls(reply backends.Reply) []toolCall {
	calls := make([]toolCall, len(reply.ToolCalls))
	for i, call := range reply.ToolCalls {
		calls[i].ID, calls[i].Type = cmp.Or(call.ID, "call_"+string(models.NewID())), "function"
		calls[i].Function.Name, calls[i].Function.Arguments = call.Name, call.Arguments
	}
	return calls
}

func finishReason(reply backends.Reply) *string {
	switch {
	case reply.Outcome == models.OutcomeCutOff:
		return new("length")
	case reply.Outcome == models.OutcomeRefused:
		return new("content_filter")
	case len(reply.ToolCalls) > 0:
		return new("tool_calls")
	}
	return new("stop")
}

func usageOf(reply backends.Reply) *usage {
	in, out := reply.Usage.InputTokens, reply.Usage.OutputTokens
	return &usage{Prompt: in, Completion: out, Total: in + out}
}

func sendEvent[T completion | failure](w io.Writer, event T) error {
	encoded, err := json.Marshal(event)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "data: %s\n\n", encoded)
	return err
}

// sendFailure says what went wrong in whatever way is still open.
func sendFailure(c echo.Context, status int, body failure) error {
	response := c.Response()
	switch {
	case !response.Committed:
		return c.JSON(status, body)
	case response.Header().Get("Content-Type") == eventStream:
		return sendEvent(response, body)
	}
	// The status is 200 by now. Breaking the connection keeps a client from taking this for a completion.
	_ = json.NewEncoder(response).Encode(body)
	response.Flush()
	panic(http.ErrAbortHandler)
}
