package conversing

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/chat"
	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/lists"
)

func saidIn(c chat.Conversation) []string {
	return lists.Map(c.Turns, func(t chat.Turn) string { return string(t.Role) + ": " + t.Text })
}

func TestAPasteCanBeReadAgainAndItsFlagFollows(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		ada := in.Founder
		const text = "Luna: People like zqyou stay home.\nAda: Why?"
		pasted := paste(ada, text)
		original := pathOf(pasted) + "/original"
		require.Equal(t, []string{"assistant: " + text}, saidIn(pasted))
		flag(ada, pasted.Turns[0], rig.JSON{"reason": "It hurt"})

		ada.Post(original, rig.JSON{"user": "Ada", "assistant": "Nomi"}).Expect(http.StatusUnprocessableEntity, "No line starts with this name")
		pasted = rig.As[chat.Conversation](ada.Post(original, rig.JSON{"user": "Ada", "assistant": "Luna"}))
		assert.Equal(t, []string{"assistant: People like zqyou stay home.", "user: Why?"}, saidIn(pasted))
		assert.Empty(t, pasted.Warnings)
		require.NotNil(t, pasted.Turns[0].Flag)
		assert.Equal(t, "It hurt", pasted.Turns[0].Flag.Reason)

		ada.Patch(pathOf(pasted), rig.JSON{"title": "Why", "turns": []rig.JSON{{"id": pasted.Turns[0].ID, "role": "assistant", "text": ""}}}).Expect(http.StatusOK)
		assert.Equal(t, text, rig.As[chat.Original](ada.Get(original)).Text)
		ada.Delete(original).Expect(http.StatusNoContent)
		ada.Post(original, rig.JSON{}).Expect(http.StatusNotFound)
		assert.Empty(t, tablesWith(in, "zqyou"))
	})
}

func TestWhatAPasteSetsAsideIsShownAndCanBecomeATurn(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	pasted := paste(in.Founder, "Skip to content\nMy other chat\nYou said:\nCan I go?\nChatGPT said:\nNot you.\nModel: Z3")
	assert.Empty(t, pasted.Context)
	assert.Equal(t, []string{"Skip to content\nMy other chat"}, pasted.SetAside)

	ada := in.Founder.Window(browser.Start(t))
	ada.Go(pathOf(pasted)).Click("Text that was set aside").Sees("My other chat").DoesNotSee("Custom instructions").Check("paste-aside").
		Go(pathOf(pasted) + "/edit").Check("paste-correct").Near("Text that was set aside").Choose("AI").Click("Save").Sees("The conversation is saved")
	corrected := rig.As[chat.Conversation](in.Founder.Get(pathOf(pasted)))
	assert.Equal(t, []string{"assistant: Skip to content\nMy other chat", "user: Can I go?", "assistant: Not you.\nModel: Z3"}, saidIn(corrected))
	assert.Empty(t, corrected.SetAside)

	ada.Go(pathOf(pasted)+"/edit").Click("See what you pasted").Sees("ChatGPT said:").Check("paste-original").
		Click("Keep it in one piece").Sees("It has been read again", "Who said what is a guess", "You said:")
}
