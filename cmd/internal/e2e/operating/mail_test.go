package operating

import (
	"io"
	"mime/quotedprintable"
	"net"
	"net/http"
	"net/mail"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-smtp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/members"
	"auditorium/internal/config"
	"auditorium/internal/database"
)

func TestMail(t *testing.T) {
	t.Parallel()
	box := startMailServer(t)
	home := rig.Start(t, database.SQLite, func(s *rig.Setup) {
		s.Mail = config.Mail{SMTP: "smtp://" + box.address, MailFrom: "commons@example.org"}
	})
	invitation := rig.As[members.Invitation](home.Founder.Post("/invitations", rig.JSON{}))
	bea := home.Client(rig.As[members.Welcome](home.Visitor().Post("/join/"+invitation.Code, rig.JSON{"handle": "bea", "password": rig.Password})))
	link := func(m letter, path string) string {
		found := regexp.MustCompile(path + `\w+`).FindString(m.body)
		require.NotEmpty(t, found, m.body)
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
	home.Visitor().Post(link(box.next(t), "/mail/confirm/"), nil).Expect(http.StatusNoContent)

	propose()
	home.Advance(time.Minute)
	notice := box.next(t)
	assert.Equal(t, "<bea@example.org>", notice.header.Get("To"))
	assert.NotContains(t, notice.header.Get("Subject")+notice.body, "Secret title", "mail carries nobody's words")

	settings("daily")
	propose()
	propose()
	home.Advance(time.Hour)
	assert.Empty(t, box.letters, "a digest waits for its day")
	home.Advance(24 * time.Hour)
	digest := box.next(t)
	assert.Equal(t, 2, strings.Count(digest.body, "- "), digest.body)

	// A mail program unsubscribes with one POST, and no cookie.
	assert.Equal(t, "List-Unsubscribe=One-Click", digest.header.Get("List-Unsubscribe-Post"))
	unsubscribe := strings.TrimPrefix(strings.Trim(digest.header.Get("List-Unsubscribe"), "<> "), home.URL)
	home.Visitor().Do(home.Visitor().Request(http.MethodPost, unsubscribe, strings.NewReader("List-Unsubscribe=One-Click"))).Expect(http.StatusNoContent)
	propose()
	home.Advance(25 * time.Hour)
	assert.Empty(t, box.letters)

	home.Visitor().Page("/sign-in").Expect(http.StatusOK, `href="/reset"`)
	bea.Put("/language", rig.JSON{"language": "ar-XB"}).Expect(http.StatusOK)
	home.Visitor().Post("/reset", rig.JSON{"handle": "nobody"}).Expect(http.StatusNoContent)
	home.Visitor().Post("/reset", rig.JSON{"handle": "BEA"}).Expect(http.StatusNoContent)
	mirrored := box.next(t)
	assert.Contains(t, mirrored.body, "\u202e", "mail is in its reader's language")
	reset := link(mirrored, "/reset/")
	home.Visitor().Post(reset, rig.JSON{"password": "another long password"}).Expect(http.StatusCreated)
	home.Visitor().Post(reset, rig.JSON{"password": "a third long password"}).Expect(http.StatusNotFound)
	bea.Get("/me").Expect(http.StatusUnauthorized)

	home.Advance(time.Hour)
	box.refusing.Store(true)
	home.Visitor().Post("/reset", rig.JSON{"handle": "bea"}).Expect(http.StatusNoContent)
	rig.Eventually(t, "the failure to show", func() bool {
		return strings.Contains(home.Founder.Get("/status").Text, "The last message was not sent")
	})
	assert.NotContains(t, home.Founder.Page("/status").Expect(http.StatusOK, "answered 550").Text, "bea@example.org")
}

type letter struct {
	header mail.Header
	body   string
}

// mailServer is an SMTP server that keeps what it is sent.
type mailServer struct {
	address  string
	letters  chan letter
	refusing atomic.Bool
}

func startMailServer(t *testing.T) *mailServer {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	box := &mailServer{address: listener.Addr().String(), letters: make(chan letter, 100)}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return box, nil }))
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return box
}

func (m *mailServer) next(t *testing.T) letter {
	t.Helper()
	rig.Eventually(t, "a letter", func() bool { return len(m.letters) > 0 })
	return <-m.letters
}

func (m *mailServer) Mail(string, *smtp.MailOptions) error { return nil }
func (m *mailServer) Reset()                               {}
func (m *mailServer) Logout() error                        { return nil }

func (m *mailServer) Rcpt(to string, _ *smtp.RcptOptions) error {
	if m.refusing.Load() {
		return &smtp.SMTPError{Code: 550, Message: "no mailbox " + to}
	}
	return nil
}

func (m *mailServer) Data(r io.Reader) error {
	message, err := mail.ReadMessage(r)
	if err != nil {
		return err
	}
	body, err := io.ReadAll(quotedprintable.NewReader(message.Body))
	m.letters <- letter{header: message.Header, body: string(body)}
	return err
}
