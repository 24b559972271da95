// Package fedify runs an account on Fedify, an independent implementation of ActivityPub, for tests to talk to.
// It listens on loopback and refuses to reach anything else.
package fedify

import (
	"crypto/tls"
	"crypto/x509"
	_ "embed"
	"encoding/json"
	"encoding/pem"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"auditorium/internal/testenv"
)

//go:embed peer.mjs
var script string

// Scheme is a way of signing requests.
type Scheme string

// The schemes, as Fedify names them.
const (
	Cavage  Scheme = "draft-cavage-http-signatures-12"
	RFC9421 Scheme = "rfc9421"
)

// Object is a document as Fedify understood it. Object is set on activities, and fetched if it was only linked.
type Object struct {
	Type, ID, Actor                 string
	Name, Summary, Content, Updated string
	Object                          *Object
}

// Delivery is one request that the peer sent to an inbox.
type Delivery struct {
	Scheme Scheme
	Status int
}

// Peer is a running server with one account. Its methods fail the test on any error, and are not for concurrent use.
type Peer struct {
	// Actor is the account's id.
	Actor    string
	t        testing.TB
	commands *json.Encoder
	answers  *json.Decoder
}

// Start runs a peer until the test ends. It signs by the given scheme first. With a certificate for 127.0.0.1,
// it serves https and trusts whoever presents the same one; with nil, it serves http.
func Start(t testing.TB, scheme Scheme, certificate *tls.Certificate) *Peer {
	t.Helper()
	testenv.NodeModule(t, "@fedify/fedify")
	node := exec.CommandContext(t.Context(), testenv.Program(t, "node"), "--input-type=module", "--eval", script)
	node.Dir = filepath.Join(testenv.Root(t), ".ci")
	node.Env = []string{"FIRST_KNOCK=" + string(scheme)}
	node.Stderr = t.Output()
	if certificate != nil {
		node.Env = append(node.Env, tlsSettings(t, certificate)...)
	}
	input, err := node.StdinPipe()
	require.NoError(t, err)
	output, err := node.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, node.Start())
	t.Cleanup(func() { _ = node.Wait() }) // The test's context has killed it, which is the error.

	peer := &Peer{t: t, commands: json.NewEncoder(input), answers: json.NewDecoder(output)}
	peer.Actor = answer[string](peer)
	return peer
}

func tlsSettings(t testing.TB, certificate *tls.Certificate) []string {
	key, err := x509.MarshalPKCS8PrivateKey(certificate.PrivateKey)
	require.NoError(t, err)
	public := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]})
	authority := filepath.Join(t.TempDir(), "authority.pem")
	require.NoError(t, os.WriteFile(authority, public, 0o600))
	return []string{
		"NODE_EXTRA_CA_CERTS=" + authority,
		"TLS_CERT=" + string(public),
		"TLS_KEY=" + string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})),
	}
}

// Lookup fetches an actor or a post by its address or, over https, an actor by its handle.
func (p *Peer) Lookup(target string) Object { return call[Object](p, "lookup", target, "") }

// Follow sends a Follow to an actor.
func (p *Peer) Follow(actor string) { call[struct{}](p, "follow", actor, "") }

// Unfollow undoes Follow.
func (p *Peer) Unfollow(actor string) { call[struct{}](p, "unfollow", actor, "") }

// Reply answers a post in public, and returns the reply's id.
func (p *Peer) Reply(post, html string) string { return call[string](p, "reply", post, html) }

// Edit changes the text of a reply.
func (p *Peer) Edit(reply, html string) { call[struct{}](p, "edit", reply, html) }

// Delete deletes a reply.
func (p *Peer) Delete(reply string) { call[struct{}](p, "delete", reply, "") }

// Received lists the activities whose signatures Fedify has verified, oldest first.
func (p *Peer) Received() []Object { return call[[]Object](p, "received", "", "") }

// Sent lists the peer's deliveries, oldest first.
func (p *Peer) Sent() []Delivery { return call[[]Delivery](p, "sent", "", "") }

// Await returns the first received activity that matches, waiting for it if need be.
func (p *Peer) Await(matches func(Object) bool) Object {
	p.t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		received := p.Received()
		if i := slices.IndexFunc(received, matches); i >= 0 {
			return received[i]
		}
		require.True(p.t, time.Now().Before(deadline), "Fedify received only %+v", received)
	}
}

func call[Result any](p *Peer, command, target, content string) Result {
	p.t.Helper()
	require.NoError(p.t, p.commands.Encode(map[string]string{"command": command, "target": target, "content": content}))
	return answer[Result](p)
}

func answer[Result any](p *Peer) Result {
	p.t.Helper()
	var answer struct {
		Result Result
		Error  string
	}
	require.NoError(p.t, p.answers.Decode(&answer))
	require.Empty(p.t, answer.Error)
	return answer.Result
}
