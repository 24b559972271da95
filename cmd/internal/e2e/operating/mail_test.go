package operating

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/members"
	"auditorium/internal/database"
	"auditorium/internal/mail/mailtest"
)

func TestMail(t *testing.T) {
	t.Parallel()
	box := mailtest.Start(t)
	home := rig.Start(t, database.SQLite, func(s *rig.Setup) { s.Mail = box.Settings })
	invitation := rig.As[members.Invitation](home.Founder.Post("/invitations", rig.JSON{}))
	bea := home.Client(rig.As[members.Welcome](home.Visitor().Post("/join/"+invitation.Code, rig.JSON{"handle": "bea", "password": rig.Password})))
	link := func(m mailtest.Message, path string) string {
		found := regexp.MustCompile(path + `\w+`).FindString(m.Body)
		require.NotEmpty(t, found, m.Body)
		return found
	}
	propose := func() {
		home.Founder.Create("/proposals", rig.JSON{"kind": "accept_description", "description": home.Founder.Describe(rig.JSON{"title": "Secret title"})})
	}
	settings := func(frequency string) {
		bea.Put("/me/mail", rig.JSON{"address": "bea@example.org", "frequency": frequency, "current_password": rig.Password}).Expect(http.StatusOK)
	}

	bea.Put("/me/mail", rig.JSON{"address": "bea@example.org\r\nBcc: x@example.org", "current_password": rig.Password}).Expect(http.StatusUnprocessableEntity)
	settings("at_once")
	home.Visitor().Post(link(box.Next(t), "/mail/confirm/"), nil).Expect(http.StatusNoContent)

	propose()
	home.Advance(time.Minute)
	notice := box.Next(t)
	assert.Equal(t, "<bea@example.org>", notice.Header.Get("To"))
	assert.NotContains(t, notice.Header.Get("Subject")+notice.Body, "Secret title", "mail carries nobody's words")

	settings("daily")
	propose()
	propose()
	home.Advance(time.Hour)
	assert.Empty(t, box.Inbox, "a digest waits for its day")
	home.Advance(24 * time.Hour)
	digest := box.Next(t)
	assert.Equal(t, 2, strings.Count(digest.Body, "- "), digest.Body)

	// A mail program unsubscribes with one POST, and no cookie.
	assert.Equal(t, "List-Unsubscribe=One-Click", digest.Header.Get("List-Unsubscribe-Post"))
	unsubscribe := strings.TrimPrefix(strings.Trim(digest.Header.Get("List-Unsubscribe"), "<> "), home.URL)
	home.Visitor().Do(home.Visitor().Request(http.MethodPost, unsubscribe, strings.NewReader("List-Unsubscribe=One-Click"))).Expect(http.StatusNoContent)
	propose()
	home.Advance(25 * time.Hour)
	assert.Empty(t, box.Inbox)

	home.Visitor().Page("/sign-in").Expect(http.StatusOK, `href="/reset"`)
	bea.Put("/language", rig.JSON{"language": "ar-XB"}).Expect(http.StatusOK)
	home.Visitor().Post("/reset", rig.JSON{"handle": "nobody"}).Expect(http.StatusNoContent)
	home.Visitor().Post("/reset", rig.JSON{"handle": "BEA"}).Expect(http.StatusNoContent)
	mirrored := box.Next(t)
	assert.Contains(t, mirrored.Body, "\u202e", "mail is in its reader's language")
	reset := link(mirrored, "/reset/")
	home.Visitor().Post(reset, rig.JSON{"password": "another long password"}).Expect(http.StatusCreated)
	home.Visitor().Post(reset, rig.JSON{"password": "a third long password"}).Expect(http.StatusNotFound)
	bea.Get("/me").Expect(http.StatusUnauthorized)

	home.Advance(time.Hour)
	box.Refusing.Store(true)
	home.Visitor().Post("/reset", rig.JSON{"handle": "bea"}).Expect(http.StatusNoContent)
	rig.Eventually(t, "the failure to show", func() bool {
		return strings.Contains(home.Founder.Get("/status").Text, "The last message was not sent")
	})
	assert.NotContains(t, home.Founder.Page("/status").Expect(http.StatusOK, "answered 550").Text, "bea@example.org")
}
