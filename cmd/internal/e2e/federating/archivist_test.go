package federating

import (
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/vocab"
)

const mastodonAgent = "http.rb/5.2.0 (Mastodon/4.5.0; +https://social.example/)"

// archivist is a server that, like Mastodon, fetches what is boosted, and keeps and shows every version of a post until it is deleted.
type archivist struct {
	*fediverse.Account
	t *testing.T

	mu       sync.Mutex
	versions map[string][]string
	deleted  map[string]bool
}

func newArchivist(t *testing.T, address string) *archivist {
	a := &archivist{Account: fediverse.StartAt(t, address).Account("reader"), t: t, versions: map[string][]string{}, deleted: map[string]bool{}}
	a.Handle("/inbox", a.ServeHTTP)
	return a
}

func (a *archivist) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var activity rig.JSON
	assert.NoError(a.t, json.NewDecoder(r.Body).Decode(&activity))
	id, _ := activity["object"].(string)
	if embedded := at(activity, "object"); embedded != nil {
		id = embedded["id"].(string)
	}
	switch activity["type"] {
	case "Announce":
		a.open(id)
	case "Update":
		a.keep(at(activity, "object"), true)
	case "Delete":
		a.delete(id)
	}
	w.WriteHeader(http.StatusAccepted)
}

// open fetches a post, or the Create of one.
func (a *archivist) open(iri string) {
	request, err := http.NewRequestWithContext(a.t.Context(), http.MethodGet, iri, nil)
	assert.NoError(a.t, err)
	request.Header.Set("Accept", vocab.ContentType)
	request.Header.Set("User-Agent", mastodonAgent)
	assert.NoError(a.t, a.Signer.Sign(request, nil, time.Now()))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return
	}
	defer response.Body.Close()
	var document rig.JSON
	switch _ = json.NewDecoder(response.Body).Decode(&document); {
	case response.StatusCode == http.StatusNotFound:
		a.delete(iri)
	case document["type"] == "Create":
		a.keep(at(document, "object"), false)
	case document["type"] == "Note":
		a.keep(document, false)
	}
}

// keep adds a version, and on first sight of a post fetches the replies that it lists.
func (a *archivist) keep(note rig.JSON, isEdit bool) {
	id := note["id"].(string)
	a.mu.Lock()
	first := a.versions[id] == nil
	kept := !a.deleted[id] && first != isEdit
	if kept {
		a.versions[id] = append(a.versions[id], fmt.Sprint(note["name"], note["summary"], note["content"], note["attachment"], note["tag"]))
	}
	a.mu.Unlock()
	if replies, _ := at(note, "replies", "first")["items"].([]any); kept && first {
		for _, reply := range replies {
			a.open(reply.(string))
		}
	}
}

func (a *archivist) delete(id string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	delete(a.versions, id)
	a.deleted[id] = true
}

// shows is every version of every post that it has.
func (a *archivist) shows() string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return fmt.Sprint(a.versions)
}
