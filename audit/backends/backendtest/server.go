// Package backendtest has stand-ins for the paid model services, and starts a real llama.cpp server, all on loopback.
package backendtest

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/internal/media/mediatest"
	"auditorium/models"
)

// Key is the key that every stand-in's settings have, for tests that it never shows.
const Key = "auditor:stand-in-key-4f9a"

// Model is how every stand-in names its model in answers.
const Model = "stand-in-2026"

// Answer scripts one generation. The zero value succeeds: a chat says "You said: " and the last turn,
// and an image is mediatest.Quadrants.
type Answer struct {
	// Text is the reply, the reason for a refusal, or an image's rewritten prompt.
	Text    string
	Outcome models.Outcome
	// Reasoning comes before a chat's text, in a field of its own.
	Reasoning string
	// Status sends Header and Body as they are, in place of all the above.
	Status int
	Header http.Header
	Body   string
	// StopShort ends a stream after its text, without saying why.
	StopShort bool
	// Hold delays the answer until the channel yields or is closed. A stream is held after its first word.
	Hold <-chan struct{}
	// Silence delays all of the answer, its status included, in the same way.
	Silence <-chan struct{}
}

// RateLimited is a 429 that asks for a wait of one millisecond.
func RateLimited() Answer {
	return Answer{
		Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After-Ms": {"1"}},
		Body: `{"error":{"message":"Rate limit reached","type":"requests","param":null,"code":"rate_limit_exceeded"}}`,
	}
}

// OutOfQuota is the 429 with which OpenAI says that the money has run out.
func OutOfQuota() Answer {
	return Answer{
		Status: http.StatusTooManyRequests,
		Body:   `{"error":{"message":"You exceeded your quota","type":"insufficient_quota","param":null,"code":"insufficient_quota"}}`,
	}
}

// Events is a stream of exactly these server-sent events.
func Events(data ...string) Answer {
	return Answer{Status: http.StatusOK, Body: "data: " + strings.Join(data, "\n\ndata: ") + "\n\n"}
}

// Request is what a stand-in received.
type Request struct {
	Method, Path string
	Header       http.Header
	Body         string
	// Prompt is an image's prompt, or a chat's last turn.
	Prompt       string
	SystemPrompt string
	Turns        []models.Turn
}

// Server is a stand-in for one kind of service.
type Server struct {
	URL  string
	kind backends.Kind
	// picture is the image that it paints.
	picture []byte

	mu          sync.Mutex
	script      []Answer
	fallback    Answer
	requests    []Request
	predictions []Answer
}

// New starts a stand-in that lasts as long as the test.
func New(t testing.TB, kind backends.Kind) *Server {
	t.Helper()
	s := &Server{kind: kind, picture: mediatest.PNG(t, mediatest.Quadrants(64, 64))}
	server := httptest.NewServer(s.routes(t))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL
	return s
}

// Settings connect to this stand-in, under the name of its kind.
func (s *Server) Settings() backends.Settings {
	settings := backends.Settings{Kind: s.kind, URL: s.URL, Model: "maker/stand-in", Key: Key}
	if s.kind == backends.Automatic1111 {
		settings.Model = Model + ".safetensors"
	}
	return settings
}

// Next scripts the coming generations, in order.
func (s *Server) Next(answers ...Answer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.script = append(s.script, answers...)
}

// Always sets the answer to every generation that Next has not scripted.
func (s *Server) Always(answer Answer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fallback = answer
}

// Requests is everything received so far, in order.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// SettingsFile writes a settings file in a temporary folder, and returns its path.
func SettingsFile(t testing.TB, settings ...backends.Settings) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "backends.toml")
	for _, one := range settings {
		require.NoError(t, backends.Add(path, one))
	}
	return path
}

// Registry holds exactly the given back ends.
func Registry(t testing.TB, settings ...backends.Settings) *backends.Registry {
	t.Helper()
	registry, err := backends.Open(SettingsFile(t, settings...), slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	return registry
}
