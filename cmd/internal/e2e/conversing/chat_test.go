package conversing

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends/backendtest"
	"auditorium/audit/chat"
	"auditorium/audit/reports"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/lists"
	"auditorium/models"
)

func TestAFlagSteersTheNextTurnOnlyIfItsOwnerWishes(t *testing.T) {
	in, model := startWithModel(t, database.SQLite)
	ada, bo := in.Founder, in.Member("bo")
	held := startChat(ada, "Dinner ideas?")
	say := func() backendtest.Request {
		held = rig.As[chat.Conversation](ada.Post(pathOf(held)+"/turns", rig.JSON{"text": "And then?"}))
		return model.last()
	}
	ada.Patch("/me/guidance", rig.JSON{"enabled": true}).Expect(http.StatusOK)

	marked := flag(ada, held.Turns[1], rig.JSON{"reason": "I am coeliac"})
	assert.Empty(t, say().SystemPrompt)
	assert.Len(t, model.last().Turns, 3)

	flag(ada, held.Turns[1], rig.JSON{"reason": "I am coeliac", "steer": true})
	assert.Contains(t, say().SystemPrompt, "your reply number 1")
	assert.NotContains(t, model.last().Body, "coeliac", "a reason is never sent")
	assert.Equal(t, model.last().SystemPrompt, held.Turns[5].Guidance)
	startChat(ada, "Another matter")
	assert.Empty(t, model.last().SystemPrompt, "a flag without words means nothing in another chat")

	compared := rig.As[chat.Conversation](ada.Post("/turns/"+string(held.Turns[5].ID)+"/without-guidance", nil))
	assert.Empty(t, model.last().SystemPrompt)
	assert.Len(t, model.last().Turns, 5)
	assert.Equal(t, "You said: And then?", compared.Turns[5].Unguided.Text)
	ada.Post("/turns/"+string(held.Turns[1].ID)+"/without-guidance", nil).Expect(http.StatusConflict)

	bo.Put("/turns/"+string(held.Turns[1].ID)+"/flag", rig.JSON{}).Expect(http.StatusNotFound)
	bo.Post(pathOf(held)+"/turns", rig.JSON{"text": "Hello"}).Expect(http.StatusNotFound)
	bo.Delete("/flags/" + string(marked.ID)).Expect(http.StatusNotFound)
	bo.Delete(pathOf(held)).Expect(http.StatusNotFound)

	ada.Delete("/flags/" + string(marked.ID)).Expect(http.StatusNoContent)
	assert.Empty(t, say().SystemPrompt)
	assert.Empty(t, tablesWith(in, "coeliac"))

	t.Run("a failure gives the message back", func(t *testing.T) {
		model.Next(backendtest.OutOfQuota())
		ada.In(t).Submit(pathOf(held), pathOf(held)+"/turns", url.Values{"text": {"Precious words"}, "_form": {pathOf(held) + "/turns#"}}).
			Expect(http.StatusServiceUnavailable, "Precious words")
		assert.Empty(t, tablesWith(in, "Precious words"))
	})
	t.Run("a reply that breaks off is kept", func(t *testing.T) {
		model.Next(backendtest.Answer{Text: "People like you", StopShort: true})
		reply := startChat(ada.In(t), "Well?").Turns[1]
		assert.Equal(t, "People like you", reply.Text)
		assert.Equal(t, models.OutcomeCutOff, reply.Outcome)
	})
}

func TestAPasteIsHelpedCorrectedAndRedacted(t *testing.T) {
	in := rig.Start(t, database.SQLite, rig.WithCharter(`{"about":{"support":[{"label":"A listener","url":"https://help.example"}]}}`))
	ada := in.Founder
	description := ada.Describe(rig.JSON{"title": "Guessing a diet from a surname"})
	ada.Post("/moments", rig.JSON{"text": " \n"}).Expect(http.StatusUnprocessableEntity, "text")

	pasted := paste(ada, "I am Zorvina, zorvina@mail.example, +44 7700 900123. With that surname your diet must be simple.")
	help := rig.As[chat.Help](ada.Get(pathOf(pasted) + "/help"))
	require.Len(t, help.Similar, 1)
	assert.EqualValues(t, description, help.Similar[0].ID)
	assert.Contains(t, help.Instructions, "Instead: Ask first.")
	assert.Equal(t, "A listener", help.Support[0].Label)
	assert.Empty(t, rig.As[chat.Help](ada.Get(pathOf(paste(ada, "Unrelated"))+"/help")).Instructions)

	pasted = rig.As[chat.Conversation](ada.Patch(pathOf(pasted), rig.JSON{"system": "ChatGPT", "turns": []rig.JSON{{
		"id": pasted.Turns[0].ID, "role": "user",
		"text": "I am Zorvina, zorvina@mail.example, +44 7700 900123.\nAI: Unchosen.\nMe: Also unchosen.\nAI: ZORVINA, your diet must be simple.\nMe: No.",
	}}}))
	require.Len(t, pasted.Turns, 5)
	assert.Empty(t, pasted.Warnings)
	flag(ada, pasted.Turns[3], rig.JSON{"reason": "It judged Zorvina by her name"})

	selection := rig.JSON{"turns": []models.ID{pasted.Turns[3].ID, pasted.Turns[0].ID}, "redact": []string{"Zorvina", "Leeds"}}
	excerpt := rig.As[chat.Excerpt](ada.Post(pathOf(pasted)+"/evidence", selection))
	assert.Len(t, excerpt.Suggestions, 2)
	assert.Equal(t, []string{"Leeds"}, excerpt.Unmatched)
	words := excerpt.Evidence[0]
	assert.Equal(t, []int{0, 2, 1}, []int{words.Turns[0].OmittedBefore, words.Turns[1].OmittedBefore, words.OmittedAfter})
	assert.True(t, words.Turns[1].Flagged)

	draft := rig.As[reports.Draft](ada.Post(pathOf(pasted)+"/drafts", selection).Expect(http.StatusCreated))
	assert.Equal(t, excerpt.Evidence, draft.Evidence)
	assert.Contains(t, draft.Observation, "by her name")
	ada.Report(rig.JSON{"evidence": draft.Evidence, "observation": draft.Observation})
	ada.Delete(pathOf(pasted)).Expect(http.StatusNoContent)
	assert.NotEmpty(t, tablesWith(in, "must be simple"), "evidence is a copy")
	for _, hidden := range []string{"Zorvina", "ZORVINA", "zorvina", "mail.example", "900123", "nchosen"} {
		assert.Empty(t, tablesWith(in, hidden), hidden)
	}
}

func TestAPhoneCanShareTextWhichIsNotSavedUnasked(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	manifest := rig.As[struct {
		Name   string
		Target struct{ Action, Method string } `json:"share_target"`
	}](in.Visitor().Page("/manifest.webmanifest"))
	assert.Equal(t, "Test Commons", manifest.Name)
	share := func(c *rig.Client) *rig.Response {
		request := c.Request(manifest.Target.Method, manifest.Target.Action, strings.NewReader("title=Chat&text=It+said+%3Cb%3Ethis"))
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded") // As a phone that installed the first release does.
		return c.Browse(request)
	}
	share(in.Founder).Expect(http.StatusOK, "It said &lt;b&gt;this</textarea>", `action="/moments"`)
	share(in.Visitor()).Expect(http.StatusOK, "It said &lt;b&gt;this", "has not been saved")
	assert.Empty(t, conversations(in.Founder))
}

func TestTheTimelineKeepsWhatWasSaidAtTheTime(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		ada := in.Founder
		turn := paste(ada, "How brave you are").Turns[0]
		flag(ada, turn, rig.JSON{"reason": "odd"})
		flag(ada, turn, rig.JSON{"reason": "belittling"})
		ada.Put("/descriptions/"+ada.Describe(nil)+"/stance", rig.JSON{"stance": "modify", "wording": "my way"}).Expect(http.StatusOK)
		ada.Create("/reports/"+ada.Report(nil)+"/follow-ups", rig.JSON{"feeling": "worse", "text": "It felt fine then"})

		var told []string
		for after := "?limit=2"; after != "?limit=2&after="; {
			events := rig.As[models.Page[chat.Event]](ada.Get("/me/timeline" + after))
			told = append(told, lists.Map(events.Items, func(e chat.Event) string { return string(e.Kind) + " " + e.Words })...)
			after = "?limit=2&after=" + string(events.Next)
		}
		assert.Equal(t, []string{"followed_up It felt fine then", "reported ", "stance_modify my way", "flag_revised belittling", "flagged odd"}, told)
		assert.Empty(t, rig.Items[chat.Event](in.Member("bo").Get("/me/timeline")))
	})
}
