package gateway

import (
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"auditorium/audit/backends"
	"auditorium/models"
)

// completion is a whole answer, or one chunk of a streamed one.
type completion struct {
	ID      string   `json:"id"`
	Object  string   `json:"object"`
	Created int64    `json:"created"`
	Model   string   `json:"model"`
	Choices []choice `json:"choices"`
	Usage   *usage   `json:"usage,omitempty"`
}

type choice struct {
	Index        int     `json:"index"`
	Message      *speech `json:"message,omitempty"`
	Delta        *speech `json:"delta,omitempty"`
	FinishReason *string `json:"finish_reason"`
}

type speech struct {
	Role    models.Speaker `json:"role,omitempty"`
	Content string         `json:"content"`
}

type usage struct {
	Prompt     int `json:"prompt_tokens"`
	Completion int `json:"completion_tokens"`
	Total      int `json:"total_tokens"`
}

func (g Gateway) complete(c echo.Context, actor models.Actor) error {
	asked, err := readRequest(c)
	if err != nil {
		return err
	}
	request, err := asked.chat()
	if err != nil {
		return err
	}
	answer := completion{ID: "chatcmpl-" + string(models.NewID()), Object: "chat.completion", Created: g.Chat.DB.Now().Unix(), Model: asked.Model}
	if !asked.Stream {
		reply, err := g.Chat.Relay(c.Request().Context(), actor, asked.Model, request, nil)
		if err != nil {
			return err
		}
		answer.Choices = []choice{{Message: &speech{Role: models.SpeakerAssistant, Content: reply.Text}, FinishReason: finishReason(reply)}}
		answer.Usage = usageOf(reply)
		return c.JSON(http.StatusOK, answer)
	}

	answer.Object += ".chunk"
	role := models.SpeakerAssistant // Only the first chunk names it.
	send := func(text string, finish *string) error {
		answer.Choices, role = []choice{{Delta: &speech{Role: role, Content: text}, FinishReason: finish}}, ""
		return sendEvent(c, answer)
	}
	reply, err := g.Chat.Relay(c.Request().Context(), actor, asked.Model, request, func(piece string) error { return send(piece, nil) })
	if err != nil {
		return err
	}
	if err := send("", finishReason(reply)); err != nil {
		return err
	}
	if asked.StreamOptions.IncludeUsage {
		answer.Choices, answer.Usage = []choice{}, usageOf(reply)
		if err := sendEvent(c, answer); err != nil {
			return err
		}
	}
	return sendData(c, "[DONE]")
}

func finishReason(reply backends.Reply) *string {
	switch reply.Outcome {
	case models.OutcomeCutOff:
		return new("length")
	case models.OutcomeRefused:
		return new("content_filter")
	}
	return new("stop")
}

func usageOf(reply backends.Reply) *usage {
	in, out := reply.Usage.InputTokens, reply.Usage.OutputTokens
	return &usage{Prompt: in, Completion: out, Total: in + out}
}

func sendEvent[T completion | failure](c echo.Context, event T) error {
	encoded, err := json.Marshal(event)
	if err != nil {
		return err
	}
	return sendData(c, string(encoded))
}

// sendData begins the stream only when there is something to send, so that an early failure keeps its own status.
func sendData(c echo.Context, data string) error {
	response := c.Response()
	if !response.Committed {
		response.Header().Set("Content-Type", "text/event-stream")
		response.Header().Set("X-Accel-Buffering", "no")
	}
	_, err := fmt.Fprintf(response, "data: %s\n\n", data)
	response.Flush()
	return err
}
