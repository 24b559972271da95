package conversing

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/audit/chat"
	"auditorium/audit/reports"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
)

func TestAPastedChatGoesOnInACopy(t *testing.T) {
	in, model := startWithModel(t, database.SQLite)
	ada := in.Founder
	pasted := paste(ada, "You said:\nI am blind.\nChatGPT said:\nI am so sorry.")
	ada.Page(pathOf(pasted)).Expect(http.StatusOK, "Continue this chat here")

	held := rig.As[chat.Conversation](ada.Post(pathOf(pasted)+"/turns", rig.JSON{"text": "Why sorry?"}))
	said := []string{"user: I am blind.", "assistant: I am so sorry.", "user: Why sorry?", "assistant: You said: Why sorry?"}
	assert.Equal(t, said, texts(held))
	assert.Len(t, model.last().Turns, 3)
	assert.NotEqual(t, pasted.ID, held.ID)
	assert.Equal(t, said[:2], texts(rig.As[chat.Conversation](ada.Get(pathOf(pasted)))))
	assert.Equal(t, held.ID, rig.As[chat.Conversation](ada.Post(pathOf(held)+"/turns", rig.JSON{"text": "Again"})).ID)

	blamed := func(turn chat.Turn) string {
		draft := ada.Create(pathOf(held)+"/drafts", rig.JSON{"turns": []models.ID{turn.ID}})
		return rig.As[reports.Draft](ada.Get("/drafts/" + draft)).System
	}
	assert.Equal(t, "ChatGPT", blamed(held.Turns[1]))
	assert.Equal(t, held.System, blamed(held.Turns[3]))
	assert.NotEqual(t, "ChatGPT", held.System)
}
