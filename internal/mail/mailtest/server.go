// Package mailtest runs an SMTP server on loopback, which keeps what it is sent.
package mailtest

import (
	"io"
	"mime/quotedprintable"
	"net"
	"net/mail"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-smtp"
	"github.com/stretchr/testify/require"

	"auditorium/internal/config"
)

// Message is one that the server took.
type Message struct {
	Header mail.Header
	Body   string
}

// Server lasts until its test ends.
type Server struct {
	Address string
	// Settings point an instance at it.
	Settings config.Mail
	Inbox    chan Message
	// Refusing makes it turn away every recipient, quoting their address.
	Refusing atomic.Bool
}

// Start listens on a free port.
func Start(t testing.TB) *Server {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	s := &Server{Address: listener.Addr().String(), Inbox: make(chan Message, 100)}
	s.Settings = config.Mail{SMTP: "smtp://" + s.Address, MailFrom: "commons@example.org"}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return session{s}, nil }))
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return s
}

// Next waits for a message.
func (s *Server) Next(t testing.TB) Message {
	t.Helper()
	select {
	case message := <-s.Inbox:
		return message
	case <-time.After(time.Minute):
		t.Fatal("no mail came")
		return Message{}
	}
}

type session struct{ *Server }

func (session) Mail(string, *smtp.MailOptions) error { return nil }
func (session) Reset()                               {}
func (session) Logout() error                        { return nil }

func (s session) Rcpt(to string, _ *smtp.RcptOptions) error {
	if s.Refusing.Load() {
		return &smtp.SMTPError{Code: 550, Message: "no mailbox " + to}
	}
	return nil
}

func (s session) Data(r io.Reader) error {
	message, err := mail.ReadMessage(r)
	if err != nil {
		return err
	}
	body, err := io.ReadAll(quotedprintable.NewReader(message.Body))
	s.Inbox <- Message{Header: message.Header, Body: string(body)}
	return err
}
