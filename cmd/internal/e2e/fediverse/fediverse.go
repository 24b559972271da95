// Package fediverse plays another server in tests, on loopback. Its documents are written by hand, as JSON,
// so that they can be as odd or as wrong as a test needs.
package fediverse

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/actors"
	"auditorium/federation/signature"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/models"
)

// Server serves the documents that it is given, and records what it is asked and sent.
type Server struct {
	URL string
	t   testing.TB

	mu       sync.Mutex
	handlers map[string]http.HandlerFunc
	asked    []string
	received []rig.JSON
}

// Start runs a server until the test ends.
func Start(t testing.TB) *Server { return StartAt(t, "127.0.0.1") }

// ServeAt runs a handler on a loopback address of its own, which a peer rule can tell from the others, until the test ends.
func ServeAt(t testing.TB, address string, handler http.Handler) (url string) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", address+":0")
	if errors.Is(err, syscall.EADDRNOTAVAIL) {
		t.Skipf("this needs the loopback address %s, as Linux has", address)
	}
	require.NoError(t, err)
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}}
	server.Start()
	t.Cleanup(server.Close)
	return server.URL
}

// StartAt is Start on the given loopback address.
func StartAt(t testing.TB, address string) *Server {
	s := &Server{t: t, handlers: map[string]http.HandlerFunc{}}
	s.URL = ServeAt(t, address, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		handle := s.handlers[r.URL.Path]
		s.asked = append(s.asked, r.Method+" "+r.URL.Path)
		s.mu.Unlock()
		if handle == nil {
			handle = http.NotFound
		}
		handle(w, r)
	}))
	s.Handle("/inbox", s.Record)
	return s
}

// Handle sets what answers at a path.
func (s *Server) Handle(path string, handle http.HandlerFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.handlers[path] = handle
}

// Serve puts a document at a path.
func (s *Server) Serve(path string, document rig.JSON) {
	body, err := json.Marshal(document)
	require.NoError(s.t, err)
	s.Handle(path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", vocab.ContentType)
		_, _ = w.Write(body)
	})
}

// Record is the inbox's usual handler.
func (s *Server) Record(w http.ResponseWriter, r *http.Request) {
	var activity rig.JSON
	assert.NoError(s.t, json.NewDecoder(r.Body).Decode(&activity))
	s.mu.Lock()
	defer s.mu.Unlock()
	s.received = append(s.received, activity)
	w.WriteHeader(http.StatusAccepted)
}

// Received is the activities that the inbox took, oldest first.
func (s *Server) Received() []rig.JSON {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.received)
}

// Asked is each request so far, as "METHOD /path".
func (s *Server) Asked() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.asked)
}

// NewID is an id on this server.
func (s *Server) NewID() string { return s.URL + "/objects/" + string(models.NewID()) }

// Account is an actor on a Server.
type Account struct {
	*Server
	IRI, Path string
	Signer    signature.Signer
}

// keys are made once, as that is the slowest thing that most tests would do.
var keys = sync.OnceValues(func() ([2]*rsa.PrivateKey, error) {
	usual, err := rsa.GenerateKey(rand.Reader, signature.KeyBits)
	if err != nil {
		return [2]*rsa.PrivateKey{}, err
	}
	other, err := rsa.GenerateKey(rand.Reader, signature.KeyBits)
	return [2]*rsa.PrivateKey{usual, other}, err
})

// Account adds an actor.
func (s *Server) Account(name string) *Account {
	both, err := keys()
	require.NoError(s.t, err)
	path := "/users/" + name
	a := &Account{Server: s, IRI: s.URL + path, Path: path, Signer: signature.Signer{KeyID: s.URL + path + "#main-key", Key: both[0]}}
	s.Serve(path, a.Document())
	return a
}

// WithOtherKey is the same account signing with a key that its document does not hold.
func (a *Account) WithOtherKey() *Account {
	both, _ := keys() // Account has checked.
	other := *a
	other.Signer.Key = both[1]
	return &other
}

// Document describes the account, with the key that it signs with.
func (a *Account) Document() rig.JSON {
	pem, err := signature.PEM(&a.Signer.Key.PublicKey)
	require.NoError(a.t, err)
	name := a.Path[len("/users/"):]
	return rig.JSON{
		"@context": vocab.Namespace, "id": a.IRI, "type": "Person", "preferredUsername": name, "name": name,
		"inbox": a.URL + "/inbox", "outbox": a.IRI + "/outbox",
		"publicKey": rig.JSON{"id": a.Signer.KeyID, "owner": a.IRI, "publicKeyPem": pem},
	}
}

// Activity is a new activity of the account's.
func (a *Account) Activity(kind string, object any) rig.JSON {
	return rig.JSON{"@context": vocab.Namespace, "id": a.NewID(), "type": kind, "actor": a.IRI, "object": object}
}

// Reply is a new public Note of the account's.
func (a *Account) Reply(parent, content string) rig.JSON {
	return rig.JSON{"id": a.NewID(), "type": "Note", "attributedTo": a.IRI, "to": vocab.Public, "inReplyTo": parent, "content": content}
}

// Request is a signed post of a document, or of bytes, to an instance's shared inbox.
func (a *Account) Request(to *rig.Instance, document any, at time.Time) *http.Request {
	body, raw := document.([]byte)
	if !raw {
		var err error
		body, err = json.Marshal(document)
		require.NoError(a.t, err)
	}
	request, err := http.NewRequestWithContext(a.t.Context(), http.MethodPost, to.Site.URL(actors.SharedInboxPath), bytes.NewReader(body))
	require.NoError(a.t, err)
	request.Header.Set("Content-Type", vocab.ContentType)
	require.NoError(a.t, a.Signer.Sign(request, body, at))
	return request
}

// Post signs and posts a document, and returns the answer.
func (a *Account) Post(to *rig.Instance, document any) *rig.Response {
	a.t.Helper()
	return to.Visitor().In(a.t).Do(a.Request(to, document, time.Now()))
}

// Send posts a new activity, expects it to be accepted, and returns it. A reply that it writes can then be fetched.
func (a *Account) Send(to *rig.Instance, kind string, object any) rig.JSON {
	a.t.Helper()
	activity := a.Activity(kind, object)
	a.Post(to, activity).Expect(http.StatusAccepted)
	if note, embedded := object.(rig.JSON); embedded && note["inReplyTo"] != nil && note["attributedTo"] == a.IRI {
		a.Serve(strings.TrimPrefix(fmt.Sprint(note["id"]), a.URL), note)
	}
	return activity
}

// Fetch is a signed request for a document, which names the given software.
func (a *Account) Fetch(from *rig.Instance, iri, userAgent string) *rig.Response {
	request, err := http.NewRequestWithContext(a.t.Context(), http.MethodGet, iri, nil)
	require.NoError(a.t, err)
	request.Header.Set("Accept", vocab.ContentType)
	request.Header.Set("User-Agent", userAgent)
	require.NoError(a.t, a.Signer.Sign(request, nil, time.Now()))
	return from.Visitor().In(a.t).Do(request)
}

// Follow follows an instance's community, and returns the Follow.
func (a *Account) Follow(to *rig.Instance) rig.JSON {
	a.t.Helper()
	return a.Send(to, "Follow", Community(to))
}

// Community is the id of an instance's group.
func Community(in *rig.Instance) string { return in.Fediverse.Local.IRI(models.CommunityActor) }

// Fetch asks an instance for a document as another server would. The address is a path or an id.
func Fetch(in *rig.Instance, address string) *rig.Response {
	visitor := in.Visitor()
	request := visitor.Request(http.MethodGet, strings.TrimPrefix(address, string(in.Site)), nil)
	request.Header.Set("Accept", vocab.ContentType)
	return visitor.Do(request)
}

// PostOf is the id by which other servers know a finding.
func PostOf(in *rig.Instance, finding string) string {
	in.Settle()
	post, err := database.One[models.Post](in.DB.Read(context.Background()).Where("finding_id = ? AND dissent_id IS NULL AND withdrawn_at IS NULL", finding))
	if err != nil {
		panic(err)
	}
	return in.Site.URL(actors.PostsPath + string(post.ID))
}
