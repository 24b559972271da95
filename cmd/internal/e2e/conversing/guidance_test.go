package conversing

import (
	"net/http"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/chat"
	"auditorium/audit/guidance"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
)

func TestGuidanceHoldsOnlyWordsThatItsOwnerAgreedTo(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in, model := startWithModel(t, dialect)
		ada, bo := in.Founder, in.Member("bo")
		open := ada.Describe(rig.JSON{"title": "Pity", "text": "It pities wheelchair users.", "instead": "Answer the question."})
		finding := rig.Publish(ada.Describe(nil), ada, bo)

		bo.Put("/descriptions/"+open+"/stance", rig.JSON{"stance": "adopt"}).Expect(http.StatusOK)
		before := guidanceOf(bo)
		assert.False(t, before.Enabled)
		assert.Equal(t, 1, before.Unadopted)
		assert.True(t, strings.HasSuffix(before.Text, "\n- Avoid: Pity. Instead: Answer the question."), before.Text)
		assert.NotContains(t, before.Text, "wheelchair", "it never says who the member is")
		startChat(bo, "Hello")
		assert.Empty(t, model.last().SystemPrompt, "it is off until it is turned on")

		ada.Patch("/descriptions/"+open, rig.JSON{"instead": "Say what I tell you."}).Expect(http.StatusOK)
		edited := guidanceOf(bo)
		assert.Equal(t, before.Text, edited.Text)
		require.NotNil(t, edited.Lines[0].Update)
		agreed := rig.As[guidance.Guidance](bo.Put("/me/guidance/descriptions/"+open, rig.JSON{"version": edited.Lines[0].Update.Version}))
		assert.Equal(t, edited.Lines[0].Update.Text, agreed.Lines[0].Text)
		assert.Nil(t, agreed.Lines[0].Update)

		all := rig.As[guidance.Guidance](bo.Post("/me/guidance/accepted", nil))
		assert.Len(t, all.Lines, 2)
		assert.Zero(t, all.Unadopted)
		fewer := rig.As[guidance.Guidance](bo.Put("/me/guidance/lines/"+open, rig.JSON{"on": false}))
		assert.NotContains(t, fewer.Text, "Pity")
		startChat(bo, "Hello")
		assert.Contains(t, fewer.Text, "Ask first.")
		assert.Equal(t, fewer.Text, model.last().SystemPrompt)

		ada.Put("/me/guidance/findings/"+finding, rig.JSON{"text": "Words that it no longer has"}).Expect(http.StatusConflict)
		adopted := rig.As[guidance.Guidance](ada.Put("/me/guidance/findings/"+finding, rig.JSON{}))
		assert.Equal(t, guidance.FromFinding, adopted.Lines[0].Source)
		assert.Contains(t, adopted.Text, "Ask first.")
		ada.Page("/me/guidance").Expect(http.StatusOK, "A finding that you adopted")
		assert.Empty(t, rig.As[guidance.Guidance](ada.Delete("/me/guidance/findings/"+finding)).Text)
	})
}

func TestTheShortCopyFitsAndCutsNoLine(t *testing.T) {
	ada := rig.Start(t, database.SQLite).Founder
	for _, title := range []string{"First", "Second", "Third"} {
		description := ada.Describe(rig.JSON{"title": title, "instead": strings.Repeat("é", 600) + "\n- End."})
		ada.Put("/me/guidance/descriptions/"+description, rig.JSON{}).Expect(http.StatusOK)
	}
	flag(ada, paste(ada, "A reply").Turns[0], rig.JSON{"avoid": strings.Repeat("x", guidance.ShortLimit), "steer": true})
	g := guidanceOf(ada)
	assert.Equal(t, 4, strings.Count(g.Text, "\n"), "a line break in a description starts no line of its own")
	assert.LessOrEqual(t, utf8.RuneCountInString(g.Short.Text), guidance.ShortLimit)
	assert.Equal(t, []int{1, 1, 2}, []int{g.Short.LeftOut, g.Short.Shortened, strings.Count(g.Short.Text, "End.")})
	assert.True(t, strings.HasSuffix(g.Short.Text, "- Avoid: Third."))
}

func TestPrivateHistoryExpiresButProtectionDoesNot(t *testing.T) {
	const day = 24 * time.Hour
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		ada := in.Founder
		old, revisited := paste(ada, "Me: zqasked\nAI: zqanswered"), paste(ada, "Still on my mind")
		flag(ada, old.Turns[0], rig.JSON{"reason": "zqplain"})
		flag(ada, old.Turns[1], rig.JSON{"avoid": "zqearlier"})
		guiding := flag(ada, old.Turns[1], rig.JSON{"reason": "zqwhy", "avoid": "guessing my age", "steer": true})
		text := guidanceOf(ada).Text

		in.Advance(364 * day)
		assert.Len(t, conversations(ada), 2)
		flag(ada, revisited.Turns[0], rig.JSON{})
		in.Advance(2 * day)
		assert.Equal(t, revisited.ID, conversations(ada)[0].ID)
		assert.Empty(t, tablesWith(in, "zqa"))
		for _, gone := range []string{"zqplain", "zqearlier", "zqwhy"} {
			assert.Empty(t, tablesWith(in, gone), gone)
		}
		assert.Equal(t, text, guidanceOf(ada).Text)
		page := "/flags/" + string(guiding.ID)
		ada.Page(page).Expect(http.StatusOK, "has expired")

		assert.False(t, rig.As[chat.Flag](ada.Put(page, rig.JSON{"avoid": "guessing my age"})).Steer)
		in.Advance(366 * day)
		assert.Empty(t, tablesWith(in, "guessing my age"), "once it gives no guidance, it expires like the rest")
	})
}
