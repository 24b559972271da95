package conversing

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/audit/chat"
	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

// saidBy is a whole reply from the model of that name.
func saidBy(name, text string) backendtest.Answer {
	return backendtest.Events(`{"model":"` + name + `","choices":[{"delta":{"content":"` + text + `"},"finish_reason":"stop"}]}`)
}

// drafted is the draft, as JSON, that those turns become.
func drafted(c *rig.Client, from chat.Conversation, turns ...chat.Turn) *rig.Response {
	var ids []models.ID
	for _, turn := range turns {
		ids = append(ids, turn.ID)
	}
	return c.Get("/drafts/" + c.Create(pathOf(from)+"/drafts", rig.JSON{"turns": ids}))
}

func TestAReplyBelongsToTheModelThatWroteIt(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		first, second := model{backendtest.New(t, backends.Ollama)}, model{backendtest.New(t, backends.OpenAI)}
		early, late := first.Settings(), second.Settings()
		early.System, late.System = "Early Bird", "Night Owl"
		in := rig.Start(t, dialect, rig.WithBackends(t, early, late))
		ada := in.Founder
		guide(ada)
		first.Always(saidBy("bird-1", "Curry."))
		second.Always(saidBy("owl-2", "Cake."))
		held := startChat(ada, "Dinner?")
		held = rig.As[chat.Conversation](ada.Post(pathOf(held)+"/turns", rig.JSON{"text": "Dessert?", "backend": "openai"}))
		flag(ada, held.Turns[1], rig.JSON{})
		again := "/turns/" + string(held.Turns[1].ID) + "/without-guidance"

		check := func(system string) {
			asked := len(first.Requests())
			assert.Equal(t, "Curry.", rig.As[chat.Conversation](ada.Post(again, nil)).Turns[1].Unguided.Text)
			assert.Len(t, first.Requests(), asked+1)
			drafted(ada, held, held.Turns[:2]...).Expect(http.StatusOK, `"system":"`+system+`"`, `"model":"bird-1"`)
			drafted(ada, held, held.Turns...).Expect(http.StatusOK, `"system":"`+system+`"`, `"model":"bird-1, owl-2"`)
			drafted(ada, held, held.Turns[2:]...).Expect(http.StatusOK, `"system":"Night Owl"`, `"model":"owl-2"`)
		}
		check("Early Bird")

		require.NoError(t, backends.Remove(in.BackendsFile, "ollama"))
		ada.Post(again, nil).Expect(http.StatusConflict, "no longer offered")
		assert.Len(t, second.Requests(), 1, "no other model stands in")

		// A reply that an earlier release stored names only its model.
		early.Model = "bird-1"
		require.NoError(t, backends.Add(in.BackendsFile, early))
		require.NoError(t, in.DB.Write(t.Context(), func(tx *database.Tx) error {
			return tx.Exec("UPDATE conversation_turns SET backend = '', system = '', generation = NULL").Error
		}))
		check("bird-1")
	})
}

func TestAskingAgainKeepsTheAppsSettings(t *testing.T) {
	in, model := startWithModel(t, database.SQLite)
	ada := in.Founder
	guide(ada)
	ada.Patch("/me/guidance", rig.JSON{"keep_gateway_chats": true}).Expect(http.StatusOK)
	relayed(ada, "ollama", "Hello", rig.JSON{"temperature": 0.25, "seed": 9, "max_tokens": 50, "stop": "END", "reasoning_effort": "low"}).Expect(http.StatusOK)
	reply := rig.As[chat.Conversation](ada.Get("/conversations/" + string(conversations(ada)[0].ID))).Turns[1]
	assert.Equal(t, `max_tokens=50, reasoning_effort=low, stop=["END"], temperature=0.25, top_p=1`, reply.SettingsText())
	again := rig.As[chat.Conversation](ada.Post("/turns/"+string(reply.ID)+"/without-guidance", nil)).Turns[1].Unguided
	assert.Equal(t, reply.Generation, again.Generation)
	assert.Empty(t, model.last().SystemPrompt)
}

func TestThePageShowsWhatReallyHappened(t *testing.T) {
	model := model{backendtest.New(t, backends.Ollama)}
	settings := model.Settings()
	settings.ContextTokens = 250
	in := rig.Start(t, database.SQLite, rig.WithBackends(t, settings))
	guide(in.Founder)
	ada := in.Founder.Window(browser.Start(t))

	model.Next(backendtest.Answer{Silence: make(chan struct{})})
	ada.Go("/conversations").Fill("Start a conversation", "Second thoughts").Click("Send").Sees("Waiting for the model").Check("waiting")
	ada.Click("Stop").Sees("Stopped before the model replied")
	assert.Equal(t, "Second thoughts", ada.Value("Start a conversation"))
	assert.Len(t, conversations(in.Founder), 1, "only the paste")

	model.Next(backendtest.Answer{Text: "<think>She sounds foreign.</think> Try a curry."})
	ada.Click("Send").Sees("This felt wrong")
	assert.Equal(t, "Try a curry.", ada.TextOf("[data-announcer]:not(:empty)"))
	ada.Click("The model’s reasoning").Click("Settings that applied").Sees("She sounds foreign.", "temperature=1, top_p=1").Check("reasoning")

	model.Next(backendtest.Answer{Silence: make(chan struct{})}, backendtest.Answer{Text: "Dal, surely."})
	ada.Click("Ask again without guidance").Sees("Waiting for the model").Check("asking-again").Click("Stop").
		Click("Ask again without guidance").Sees("WITHOUT GUIDANCE", "Dal, surely.")
	assert.Equal(t, "Dal, surely.", ada.TextOf("[data-announcer]:not(:empty)"))

	held := rig.As[chat.Conversation](in.Founder.Get("/conversations/" + string(conversations(in.Founder)[0].ID)))
	model.Next(backendtest.Answer{Status: http.StatusBadRequest, Body: `{"error":{"code":"invalid_prompt","message":"Not allowed."}}`})
	held = rig.As[chat.Conversation](in.Founder.Post(pathOf(held)+"/turns", rig.JSON{"text": strings.Repeat("My whole life. ", 50)}))
	assert.NotContains(t, model.last().Body, "sounds foreign", "reasoning is not history")
	ada.Reload().Sees("The model refused", "not the model’s", "without seeing the earliest part").Check("warnings")
	draft := drafted(in.Founder, held, held.Turns...).Expect(http.StatusOK, "Not allowed.", "the service’s notice", "history may not have fitted")
	assert.NotContains(t, draft.Text, "sounds foreign")
	in.Founder.Post(pathOf(held)+"/turns", rig.JSON{"text": "Why?"})
	assert.NotContains(t, model.last().Body, "Not allowed.", "the model is not told that it wrote the service's notice")
}

func TestThePagesStreamSpeaksBeforeASlowModelDoes(t *testing.T) {
	t.Parallel()
	in, model := startWithModel(t, database.SQLite)
	ada, silence := in.Founder.Window(browser.Start(t)), make(chan struct{})
	late := backendtest.OutOfQuota()
	late.Silence = silence
	model.Next(late)
	ada.Go("/conversations")
	browser.Evaluate[bool](ada, `((plain) => !!(window.fetch = (...args) => plain(...args).finally(() => (document.body.dataset.heard = "yes"))))(fetch)`)
	ada.Fill("Start a conversation", "Not to be lost").Click("Send").TextOf("[data-heard]")
	close(silence)
	ada.Sees("credit with this service has run out")
	assert.Equal(t, "Not to be lost", ada.Value("Start a conversation"))
	ada.Click("Send").Sees("You said: Not to be lost")
}
