package chatpages

import (
	"encoding/json"
	"errors"
	"time"

	"auditorium/audit/chat"
	"auditorium/internal/edge"
	"auditorium/internal/i18n"
	"auditorium/models"
	"auditorium/web/page"
)

const (
	// streamType is what the page's script asks for, to be sent a reply as it is written.
	streamType    = "application/x-ndjson"
	streamSilence = 10 * time.Second
)

// event is one line of a stream: a piece of the reply or, last of all, the place where it was kept or why there is none.
// An empty one keeps the connection open.
type event struct {
	Text    string `json:"text,omitempty"`
	Path    string `json:"path,omitempty"`
	Problem string `json:"problem,omitempty"`
}

// answer asks a model, and leads to the place that ask gives for its reply. A stream begins only with the reply's first
// words or after a long wait, so an early refusal is an ordinary page with or without the script.
func answer(r *page.Request, ask func(chat.OnText) (path string, err error)) error {
	if r.HTTP().Header.Get("Accept") != streamType {
		path, err := ask(nil)
		if err != nil {
			return err
		}
		return r.Redirect(path)
	}
	defer r.Stoppable()()
	body := edge.KeepAlive(r.Echo().Response(), streamType, "{}\n", streamSilence)
	defer body.Stop()
	events := json.NewEncoder(body)
	path, err := ask(func(piece string) error { return events.Encode(event{Text: piece}) })
	if err == nil {
		return events.Encode(event{Path: path})
	}
	if refusal, refused := errors.AsType[*models.Error](err); refused && body.Stop() {
		r.Repeatable()
		return events.Encode(event{Problem: i18n.M(r.Context(), refusal.Message)})
	}
	return err
}

func submitted(r *page.Request) chat.Message {
	return chat.Message{Text: r.Form("text"), Backend: r.Form("backend")}
}

func lastTurn(c chat.Conversation, err error) (path string, _ error) {
	if err != nil {
		return "", err
	}
	return models.TurnPath(c.ID, c.Turns[len(c.Turns)-1].ID), nil
}
