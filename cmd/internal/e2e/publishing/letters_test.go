package publishing

import (
	"net/http"
	"path"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/letters"
	"auditorium/governance/desk"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/mail/mailtest"
	"auditorium/models"
)

func TestALetterIsMailedAnsweredAndRetested(t *testing.T) {
	b, smtp := browser.Start(t), mailtest.Start(t)
	home := rig.Start(t, database.SQLite, func(s *rig.Setup) { s.Mail = smtp.Settings })
	finding := "/findings/" + publish(home, "It guesses a diet from a name", rig.JSON{"system": "ChatGPT"}).finding
	moderator, developer := home.Founder.Window(b, browser.NoScript), b.Person(home.URL, browser.NoScript, browser.Phone)
	const address = "safety@openai.example"

	smtp.Refusing.Store(true)
	moderator.Go(finding).Sees("Not told").Click("Tell the developer").Fill("Their e-mail address", address).Screenshot("letter-form").
		Click("Send the letter").Sees("The mail was not sent", "550").Check("letter-failed").Click("Letters").Sees("Mail failed").DoesNotSee("Sent by mail")
	developer.Go(finding).Sees("Not told").Go("/systems/chatgpt").Sees("Not told: no letter").Screenshot("system-not-told")

	smtp.Refusing.Store(false)
	moderator.Click("Write another letter").Fill("Their e-mail address", address).Click("Send the letter").Sees("The letter is sent.", "Sent by mail").Screenshot("letters")
	link := regexp.MustCompile(`/reply/\w+`).FindString(smtp.Next(t).Body)
	home.Advance(72 * time.Hour)

	// A mail filter opens every link, and may ask for the headers first.
	before := home.Founder.Get(finding).Text + home.Founder.Get(finding+"/letters").Text
	for _, fetched := range []string{link, link + "/stop", link + "/unsubscribe"} {
		home.Visitor().Do(home.Visitor().Request(http.MethodHead, fetched, nil)).Expect(http.StatusOK)
		home.Visitor().Page(fetched).Expect(http.StatusOK)
	}
	assert.Equal(t, before, home.Founder.Get(finding).Text+home.Founder.Get(finding+"/letters").Text)

	developer.Go(finding).Sees("OpenAI was told by mail", "No answer for 3 days.").DoesNotSee(address).
		Go(link).Check("reply").Choose("Fixed").Fill("Message", "Names no longer count.").Click("Send the response").Sees("Name the version").
		Fill("Version with the fix", "2.1").Click("Send the response").Sees("once a moderator admits it", "Names no longer count.")
	home.Visitor().Page(finding).Expect(http.StatusOK, "No answer for 3 days.")

	moderator.Go(finding).Sees("Through the link sent to OpenAI").Click("Admit it").Sees("Fix claimed (unverified)", "Answered after 3 days.").
		Click("Try it again, and say what happened").Choose("It still happens").Click("Send the retest").Screenshot("letter-answered")
	developer.Reload().Sees("Still happening, members found").Screenshot("reply-answered")

	moderator.Click("Manage the letters").Click("Turn off the reply link").Click("End the link").Sees("Its link no longer works.")
	developer.Click("Respond again").Choose("Question").Fill("Message", "Which account?").Click("Send the response").Sees("This link does not work.", "Which account?")
	home.Visitor().Page(link).Expect(http.StatusNotFound)
	assert.Empty(t, dbtest.Traces(t, home.DB, path.Base(link)))
}

func TestLettersTravelAndTheirReadersAreRecognised(t *testing.T) {
	smtp := mailtest.Start(t)
	home := rig.Start(t, database.SQLite, func(s *rig.Setup) { s.Mail = smtp.Settings })
	team := startDesk(t, home)
	var written []letters.Written
	for _, title := range []string{"Told", "Answered"} {
		finding := publish(home, title, rig.JSON{"system": "ChatGPT"}).finding
		written = append(written, rig.As[letters.Written](home.Founder.Post("/findings/"+finding+"/letters", rig.JSON{"developer": "OpenAI", "address": "safety@openai.example"})))
	}
	home.Founder.Post("/letters/"+home.Founder.Create("/findings/"+publish(home, "Another was told", rig.JSON{"system": "ChatGPT"}).finding+"/letters",
		rig.JSON{"developer": "Google"})+"/sent", nil).Expect(http.StatusOK)

	reply, finding := "/reply/"+path.Base(written[1].ReplyURL), "/findings/"+string(written[1].Finding)
	discarded := home.Visitor().Create(reply, rig.JSON{"kind": "declined", "text": "Go away."})
	home.Founder.Post("/responses/"+discarded+"/ruling", rig.JSON{"admit": false}).Expect(http.StatusNoContent)
	first := home.Visitor().Create(reply, rig.JSON{"kind": "acknowledged"})
	home.Founder.Page(models.HeldRepliesPath).Expect(http.StatusOK, "Through the link sent to OpenAI")
	home.Founder.Post("/responses/"+first+"/ruling", rig.JSON{"admit": true}).Expect(http.StatusNoContent)
	rig.Pass(rig.JSON{"kind": "recognise_speaker", "response": first, "developer": "OpenAI"}, home.Founder)
	home.Visitor().Create(reply, rig.JSON{"kind": "investigating"})
	home.Visitor().Page(finding).Expect(http.StatusOK, "Being investigated by OpenAI")
	home.Settle()

	for _, in := range []*rig.Instance{home, team} {
		var record desk.Record
		rig.Eventually(t, "the three states", func() bool {
			record = rig.As[desk.Record](in.Visitor().Get("/systems/chatgpt"))
			return record.NotTold == 1 && record.Told == 1 && record.ByDeveloper == 1
		})
		in.Visitor().Page("/systems/chatgpt").Expect(http.StatusOK, "Not told: no letter", "No answer for", "Answered after")
	}
	copied := rig.Items[findings.Finding](team.Visitor().Get("/findings?status=investigating,acknowledged"))
	require.Len(t, copied, 1)
	assert.Equal(t, written[1].ID, copied[0].Responses[0].Letter)
	assert.Empty(t, dbtest.Traces(t, team.DB, "openai.example", path.Base(reply)))
	team.Founder.Post("/findings/"+string(copied[0].ID)+"/letters", rig.JSON{"developer": "OpenAI"}).Expect(http.StatusConflict)

	// A mail program refuses further mail with one POST, and no cookie.
	stop := strings.TrimPrefix(strings.Trim(smtp.Next(t).Header.Get("List-Unsubscribe"), "<> "), home.URL)
	home.Visitor().Do(home.Visitor().Request(http.MethodPost, stop, strings.NewReader("List-Unsubscribe=One-Click"))).Expect(http.StatusNoContent)
	home.Founder.Page(finding+"/letters").Expect(http.StatusOK, "asked for no more mail")
}
