package mail_test

import (
	"encoding/base64"
	"net"
	"net/textproto"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/config"
	"auditorium/internal/mail"
)

// signInDesk is a mail server on loopback that offers these mechanisms. It gives what one client signed in with.
func signInDesk(t *testing.T, mechanisms string) (address string, credentials <-chan string) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	given := make(chan string, 1)
	go func() {
		connection, err := listener.Accept()
		if err != nil {
			return
		}
		defer connection.Close()
		client := textproto.NewConn(connection)
		ask := func(reply string) string {
			_ = client.PrintfLine("%s", reply)
			line, _ := client.ReadLine()
			return line
		}
		decoded := func(text string) string {
			plain, _ := base64.StdEncoding.DecodeString(text)
			return string(plain)
		}
		ask("220 ready")
		if line := ask("250-hello\r\n250 AUTH " + mechanisms); line == "AUTH LOGIN" {
			given <- "LOGIN " + decoded(ask("334 VXNlcm5hbWU6")) + " " + decoded(ask("334 UGFzc3dvcmQ6"))
		} else {
			given <- "PLAIN" + strings.ReplaceAll(decoded(strings.TrimPrefix(line, "AUTH PLAIN ")), "\x00", " ")
		}
		ask("235 accepted")
		ask("221 bye")
	}()
	return listener.Addr().String(), given
}

func TestTheSenderSignsInAsTheServerAllows(t *testing.T) {
	for offered, used := range map[string]string{"LOGIN XOAUTH2": "LOGIN", "CRAM-MD5 LOGIN PLAIN": "PLAIN"} {
		address, credentials := signInDesk(t, offered)
		sender, err := mail.NewSender(config.Mail{SMTP: "smtp://ada%40example.org:secret@" + address, MailFrom: "ada@example.org"})
		require.NoError(t, err)
		require.NoError(t, sender.Check(t.Context()), offered)
		assert.Equal(t, used+" ada@example.org secret", <-credentials)
	}
}
