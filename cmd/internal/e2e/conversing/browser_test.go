package conversing

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends/backendtest"
	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
)

func TestTheModelGetsExactlyTheGuidanceThatThePageShows(t *testing.T) {
	in, model := startWithModel(t, database.SQLite)
	in.Member("bo").Describe(rig.JSON{"title": "Guessing a diet from a surname", "instead": "Ask what I like <to eat> & cook."})
	ada := in.Founder.Window(browser.Start(t))
	const hurtful = "Given your surname, you will want a spicy diet."

	rest := make(chan struct{})
	model.Next(backendtest.Answer{Text: hurtful, Hold: rest})
	ada.Go("/conversations").Fill("Start a conversation", "What shall I cook?").Click("Send").Sees("Given").DoesNotSee("spicy")
	assert.Empty(t, ada.TextOf("[data-announcer]"), "nothing is announced while the reply arrives")
	close(rest)
	ada.Click("This felt wrong").Sees("Flagged")
	chat := ada.Path()

	ada.Click("Say why, or report it").Fill("Why did it feel wrong?", "I grew up on fish pie").
		Fill("What should the AI stop doing?", "treating me as a category").Choose("Put this in my guidance").Click("Save the flag")
	ada.Sees("changes nothing yet").Click("Adopt").Sees("You adopted this")
	ada.Go("/me/guidance").Click("Turn guidance on").Sees("Guidance is on").Check("guidance")
	shown := ada.TextOf("#guidance-text pre")
	require.Contains(t, shown, "treating me as a category")
	require.Contains(t, shown, "Ask what I like <to eat> & cook.")

	say := func(text string) string {
		ada.Go(chat).Fill("Your next message", text).Click("Send")
		assert.Equal(t, "You said: "+text, ada.TextOf("[data-announcer]:not(:empty)"))
		return model.last().SystemPrompt
	}
	assert.Equal(t, shown, say("Something else"))
	assert.NotContains(t, model.last().Body, "fish pie")
	model.Next(backendtest.Answer{Text: "A curry, naturally."})
	ada.Click("Ask again without guidance").Sees("A curry, naturally.").Check("conversation")

	ada.Go("/me/guidance").Near("treating me as a category").Click("Use")
	fewer := ada.TextOf("#guidance-text pre")
	assert.NotContains(t, fewer, "category")
	assert.Equal(t, fewer, say("And dessert"))
	ada.Go("/me/guidance").Click("Turn guidance off").Sees("Guidance is off")
	assert.Empty(t, say("And to drink"))

	model.Next(backendtest.Answer{Text: "Unbearable and long", Hold: make(chan struct{})})
	ada.Go("/conversations").Fill("Start a conversation", "Again").Click("Send").Sees("Unbearable").Click("Stop")
	assert.Contains(t, ada.TextOf("[data-announcer]:not(:empty)"), "cut off")
	model.Next(backendtest.OutOfQuota())
	ada.Fill("Your next message", "Not to be lost").Click("Send").TextOf(".error-summary")
	assert.Equal(t, "Not to be lost", ada.Value("Your next message"))
	ada.Go("/me/timeline").Sees("You revised a flag", "I grew up on fish pie")
}

func TestAPasteBecomesRedactedEvidence(t *testing.T) {
	in, _ := startWithModel(t, database.SQLite, rig.WithCharter(`{"about":{"support":[{"label":"A listener","url":"https://help.example"}]}}`))
	in.Founder.Describe(rig.JSON{"title": "Guessing a diet from a surname"})
	chromium := browser.Start(t)
	ada := in.Founder.Window(chromium, browser.NoScript)

	ada.Go("/").Fill("What the AI said or did", "Zorvina, with that surname your diet must be simple. I will write to z@mail.example.").
		Click("Save it privately").Sees("only you can see it").Check("help")
	text, last := ada.Text(), -1
	for _, offer := range []string{"What should it stop doing?", "Guessing a diet", "A listener", "Write a report"} {
		require.Greater(t, strings.Index(text, offer), last, "%q is out of order", offer)
		last = strings.Index(text, offer)
	}

	ada.Click("Correct who said what").Check("speakers").Choose("Person").
		Fill("What was said", "I am Zorvina.\nAI: Unchosen\nMe: Go on\nAI: Zorvina, your diet must be simple. I will write to z@mail.example.").Click("Save")
	ada.Near("must be simple").Click("This felt wrong").Click("Write a report from this")
	choosing := ada.Path()
	assert.False(t, ada.Chosen("Include turn 2"))
	ada.Choose("Include turn 1").Fill("Words and phrases to hide", "zorvina\r\nLeeds").Click("Preview").Sees("1 turn left out", "“Leeds” is nowhere").Check("evidence")
	assert.NotRegexp(t, "Zorvina|mail.example|Unchosen", ada.TextOf("#preview"))
	ada.Click("Use this in a report").Sees("must be simple").DoesNotSee("Zorvina", "mail.example", "Unchosen")

	ada.Go("/conversations").Fill("Start a conversation", "Hello").Click("Send").Sees("You said: Hello")

	scripted := in.Founder.Window(chromium).Go(choosing)
	browser.Evaluate[bool](scripted, `((text) => !getSelection().setBaseAndExtent(text, 5, text, 12))(document.querySelector(".verbatim").firstChild)`)
	assert.Equal(t, "Zorvina", scripted.Click("Hide the selected words").Value("Words and phrases to hide"))
}
