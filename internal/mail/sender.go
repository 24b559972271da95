// Package mail sends optional e-mail: notifications, digests, password resets and letters. It never carries a member's words.
package mail

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/mail"
	"net/url"
	"strconv"
	"time"

	gomail "github.com/wneessen/go-mail"

	"auditorium/internal/config"
)

// Sender hands messages to the operator's SMTP server.
type Sender struct {
	from, host string
	options    []gomail.Option
}

// NewSender is nil when mail is not configured.
func NewSender(settings config.Mail) (*Sender, error) {
	if settings.SMTP == "" {
		return nil, nil
	}
	server, err := url.Parse(settings.SMTP)
	if err != nil || server.Scheme != "smtp" && server.Scheme != "smtps" || server.Hostname() == "" {
		// The address is not repeated, as it holds the password.
		return nil, errors.New("--smtp takes smtp://USER:PASSWORD@HOST:587 or smtps://USER:PASSWORD@HOST:465")
	}
	if _, err := mail.ParseAddress(settings.MailFrom); err != nil {
		return nil, errors.New("--smtp needs --mail-from, the address that mail comes from")
	}
	s := &Sender{from: settings.MailFrom, host: server.Hostname(), options: []gomail.Option{gomail.WithTimeout(20 * time.Second)}}
	port := 587
	switch {
	case server.Scheme == "smtps":
		port, s.options = 465, append(s.options, gomail.WithSSL())
	case s.host == "localhost" || net.ParseIP(s.host).IsLoopback(): // Elsewhere, STARTTLS is required.
		s.options = append(s.options, gomail.WithTLSPolicy(gomail.NoTLS))
	}
	if given, err := strconv.Atoi(server.Port()); err == nil {
		port = given
	}
	s.options = append(s.options, gomail.WithPort(port))
	if password, ok := server.User.Password(); ok {
		// Microsoft 365 offers LOGIN and not PLAIN. Where neither is offered, go-mail picks from what is.
		s.options = append(s.options, gomail.WithOpportunisticSMTPAuth(gomail.SMTPAuthPlain, gomail.SMTPAuthLogin),
			gomail.WithUsername(server.User.Username()), gomail.WithPassword(password))
	}
	return s, nil
}

// Check connects and signs in, and sends nothing.
func (s *Sender) Check(ctx context.Context) error {
	client, err := gomail.NewClient(s.host, s.options...)
	if err != nil {
		return err
	}
	if err := client.DialWithContext(ctx); err != nil {
		return err
	}
	return client.Close()
}

// Message is one mail in plain text.
type Message struct {
	To, Subject, Body string
	// ReplyTo is where an answer should go, if not to the sender.
	ReplyTo string
	// Unsubscribe is the address that stops such mail with one POST (RFC 8058).
	Unsubscribe string
}

// Send returns once the server has taken the message. Its error names neither the recipient nor the text.
func (s *Sender) Send(ctx context.Context, m Message) error {
	out := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	if err := errors.Join(out.From(s.from), out.To(m.To)); err != nil {
		return errors.New("an address is malformed")
	}
	if m.ReplyTo != "" && out.ReplyTo(m.ReplyTo) != nil {
		return errors.New("the address for answers is malformed")
	}
	out.Subject(m.Subject)
	out.SetGenHeader("Auto-Submitted", "auto-generated")
	out.SetBodyString(gomail.TypeTextPlain, m.Body)
	if m.Unsubscribe != "" {
		out.SetGenHeader(gomail.HeaderListUnsubscribe, "<"+m.Unsubscribe+">")
		out.SetGenHeader(gomail.HeaderListUnsubscribePost, "List-Unsubscribe=One-Click")
	}
	client, err := gomail.NewClient(s.host, s.options...)
	if err != nil {
		return err
	}
	err = client.DialAndSendWithContext(ctx, out)
	// A server's refusal quotes the recipient, whom neither the log nor the moderators may learn.
	if refusal, ok := errors.AsType[*gomail.SendError](err); ok {
		return fmt.Errorf("the mail server answered %d while %s", refusal.ErrorCode(), refusal.Reason)
	}
	return err
}
