package chatpages

import (
	"encoding/json"

	"auditorium/audit/chat"
	"auditorium/models"
	"auditorium/web/page"
)

// streamType is what the page's script asks for, to be sent a reply as it is written.
const streamType = "application/x-ndjson"

// event is one line of a stream: a piece of the reply or, last of all, the place where it was kept.
type event struct {
	Text string `json:"text,omitempty"`
	Path string `json:"path,omitempty"`
}

// answer sends the submitted message, and leads to its reply. A stream begins only with the reply's first words,
// so a refusal is an ordinary page with or without the script.
func answer(r *page.Request, send func(chat.Message, chat.OnText) (chat.Conversation, error)) error {
	response := r.Echo().Response()
	emit := func(e event) error {
		response.Header().Set("Content-Type", streamType)
		response.Header().Set("X-Accel-Buffering", "no")
		defer response.Flush()
		return json.NewEncoder(response).Encode(e)
	}
	var onText chat.OnText
	if r.HTTP().Header.Get("Accept") == streamType {
		onText = func(piece string) error { return emit(event{Text: piece}) }
	}
	conversation, err := send(chat.Message{Text: r.Form("text"), Backend: r.Form("backend")}, onText)
	if err != nil {
		return err
	}
	path := models.TurnPath(conversation.ID, conversation.Turns[len(conversation.Turns)-1].ID)
	if onText == nil {
		return r.Redirect(path)
	}
	return emit(event{Path: path})
}
