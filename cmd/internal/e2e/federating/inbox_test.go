package federating

import (
	"bytes"
	"encoding/json"
	"io"
	"io/fs"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/actors"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/testenv"
	"auditorium/models"
)

func TestBadRequestsAreRefusedAndChangeNothing(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite)
	follow := s.stranger.Activity("Follow", fediverse.Community(s.Instance))
	send := func(request *http.Request) *rig.Response { return s.Visitor().Do(request) }

	unsigned := s.stranger.Request(s.Instance, follow, time.Now())
	unsigned.Header.Del("Signature")
	send(unsigned).Expect(http.StatusUnauthorized, "not signed")

	altered := s.stranger.Request(s.Instance, follow, time.Now())
	body, err := io.ReadAll(altered.Body)
	require.NoError(t, err)
	altered.Body = io.NopCloser(bytes.NewReader(bytes.Replace(body, []byte("community"), []byte("publisher"), 1)))
	send(altered).Expect(http.StatusUnauthorized, "digest")

	send(s.stranger.Request(s.Instance, follow, time.Now().Add(-2*time.Hour))).Expect(http.StatusUnauthorized, "too old")

	mislabelled := s.stranger.Request(s.Instance, follow, time.Now())
	mislabelled.Header.Set("Content-Type", "text/plain")
	send(mislabelled).Expect(http.StatusUnsupportedMediaType)

	for document, want := range map[string]int{
		`{"type":`: http.StatusBadRequest, `[]`: http.StatusBadRequest, `{"type":"Follow"}`: http.StatusBadRequest,
		strings.Repeat(" ", vocab.MaxBytes+1): http.StatusRequestEntityTooLarge,
		strings.Repeat("[", vocab.MaxDepth+1): http.StatusRequestEntityTooLarge,
	} {
		s.stranger.Post(s.Instance, []byte(document)).Expect(want)
	}
	assert.Empty(t, s.stranger.Asked(), "none of these was worth a fetch")

	s.stranger.Account("other").Post(s.Instance, follow).Expect(http.StatusUnauthorized, "actor")
	follow["id"] = s.URL + "/not-theirs"
	s.stranger.Post(s.Instance, follow).Expect(http.StatusBadRequest)
	assert.Empty(t, s.followers())
}

func TestKeys(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite)

	t.Run("an id that is a path, on a server that wants fetches signed", func(*testing.T) {
		account := s.stranger.Account("strict")
		account.Signer.KeyID = account.IRI + "/main-key"
		account.Handle(account.Path, func(w http.ResponseWriter, r *http.Request) {
			assert.Contains(t, r.Header.Get("Signature"), `keyId="`+s.URL+`/ap/actors/instance#main-key"`)
			w.Header().Set("Content-Type", vocab.LDContentType)
			assert.NoError(t, json.NewEncoder(w).Encode(account.Document()))
		})
		account.Follow(s.Instance)
	})
	t.Run("a key in a document of its own", func(*testing.T) {
		account := s.stranger.Account("linked")
		account.Signer.KeyID = account.URL + "/keys/1"
		document := account.Document()
		account.Serve("/keys/1", at(document, "publicKey"))
		document["publicKey"] = account.Signer.KeyID
		account.Serve(account.Path, document)
		account.Follow(s.Instance)
	})
	t.Run("rotation", func(*testing.T) {
		s.stranger.Follow(s.Instance)
		rotated := s.stranger.WithOtherKey()
		rotated.Serve(rotated.Path, rotated.Document())
		rotated.Follow(s.Instance)
		s.stranger.Post(s.Instance, s.stranger.Activity("Delete", s.stranger.IRI)).Expect(http.StatusUnauthorized)
	})
	t.Run("an outage asks the sender to retry", func(*testing.T) {
		account := s.stranger.Account("down")
		account.Handle(account.Path, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
		account.Post(s.Instance, account.Activity("Follow", fediverse.Community(s.Instance))).Expect(http.StatusServiceUnavailable)
	})
	assert.Len(t, s.followers(), 3)
}

func TestFollowsRepeatedAndOutOfOrder(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s := newScene(t, dialect)
		post := func(activity rig.JSON) { s.stranger.Post(s.Instance, activity).Expect(http.StatusAccepted) }

		overtaken := s.stranger.Activity("Follow", fediverse.Community(s.Instance))
		s.stranger.Send(s.Instance, "Undo", overtaken)
		post(overtaken)
		assert.Empty(t, s.followers())

		first := s.stranger.Follow(s.Instance)
		s.Settle()
		second := s.stranger.Follow(s.Instance)
		s.Settle()
		accepts := s.stranger.Received()
		require.Equal(t, []string{"Accept Follow", "Announce", "Accept Follow"}, shapes(accepts))
		assert.Equal(t, second["id"], at(accepts[2], "object")["id"])
		s.stranger.Send(s.Instance, "Undo", first)
		post(first)
		assert.Len(t, s.followers(), 1)

		s.stranger.Send(s.Instance, "Undo", s.stranger.Activity("Follow", fediverse.Community(s.Instance))) // As Lemmy does.
		post(second)
		assert.Empty(t, s.followers())

		s.Advance(actors.RememberFor + time.Hour)
		records, err := database.Count(s.DB.Read(t.Context()).Model(&models.ActivityRecord{}))
		require.NoError(t, err)
		assert.Zero(t, records)
	})
}

func TestADeletedAccountTakesItsWordsWithIt(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite, rig.WithCharter(showReplies))
	s.stranger.Send(s.Instance, "Delete", s.stranger.IRI)
	assert.Empty(t, s.stranger.Asked(), "nothing is fetched about an account that was never known")

	s.stranger.Follow(s.Instance)
	s.stranger.Send(s.Instance, "Create", s.stranger.Reply(s.post, "Soon gone."))
	require.Len(t, s.replies(), 1)
	s.stranger.Handle(s.stranger.Path, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusGone) })
	s.Advance(48 * time.Hour)
	s.stranger.Send(s.Instance, "Delete", s.stranger.IRI)
	assert.Empty(t, s.replies())
	assert.Empty(t, s.followers())
}

var anyHost = regexp.MustCompile(`(?i)https?:(//|\\/\\/)[^/"\\?#]+`)

// rehome moves every address in a document to the test's own server, so that nothing else is ever asked.
func rehome(document []byte, to string) []byte {
	moved := anyHost.ReplaceAllLiteral(document, []byte(to))
	return bytes.ReplaceAll(moved, []byte(to+"/ns/activitystreams#Public"), []byte("Public"))
}

func TestEverySampleFromOtherServersIsTakenOrIgnored(t *testing.T) {
	t.Parallel()
	samples := os.DirFS(testenv.Sample(t, "activitypub"))
	s := newScene(t, database.SQLite, rig.WithCharter(showReplies))
	s.Founder.Create("/subscriptions", rig.JSON{"actor": s.stranger.IRI})
	require.NoError(t, fs.WalkDir(samples, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".json") {
			return err
		}
		data, err := fs.ReadFile(samples, name)
		require.NoError(t, err)
		var document rig.JSON
		require.NoError(t, json.Unmarshal(data, &document))
		if body, captured := document["body"].(string); captured {
			data = []byte(body)
		}
		document = nil
		require.NoError(t, json.Unmarshal(rehome(data, s.stranger.URL), &document))
		if _, isActivity := document["object"]; !isActivity {
			document = s.stranger.Activity("Create", document)
		}
		document["actor"] = s.stranger.IRI
		if object := at(document, "object"); object["attributedTo"] != nil {
			object["attributedTo"] = s.stranger.IRI
			if object["inReplyTo"] != nil {
				object["inReplyTo"] = s.post
			}
		}
		assert.Equal(t, http.StatusAccepted, s.stranger.Post(s.Instance, document).Status, name)
		return nil
	}))
	assert.Subset(t, s.replies(), []string{"first comment!", "Have what?", "Nice! Hello from WordPress!", "@af2@bae.st idk", "@group I disagree"})
}

// FuzzInbox sends well-signed nonsense. Every address in it is moved to the test's own server first.
func FuzzInbox(f *testing.F) {
	f.Add("Create", `{"id":"HERE/1","type":"Note","attributedTo":"ACTOR","to":"Public","inReplyTo":"POST","content":"\u0000","published":"0000-01-01T00:00:00Z"}`)
	f.Add("Update", `{"id":"HERE/2","type":"Note","attributedTo":"ACTOR","to":"Public","finding":{"standing":"accepted","based_on":{"id":"POST","url":"POST","position":"varied"}}}`)
	f.Add("Undo", `{"type":"Follow","actor":"ACTOR","object":[]}`)
	f.Add("Flag", `["POST",{"id":7}]`)
	f.Add("QuoteRequest", `"POST"`)
	f.Fuzz(func(t *testing.T, kind, object string) {
		s := newScene(t, database.SQLite)
		object = strings.NewReplacer("HERE", s.stranger.URL, "ACTOR", s.stranger.IRI, "POST", s.post).Replace(object)
		var parsed any
		if json.Unmarshal([]byte(object), &parsed) != nil {
			t.Skip()
		}
		plain, err := json.Marshal(parsed)
		require.NoError(t, err)
		kept := strings.ReplaceAll(string(plain), s.URL, "OURS")
		moved := strings.ReplaceAll(string(rehome([]byte(kept), s.stranger.URL)), "OURS", s.URL)
		testenv.AllocatesUnder(t, 256<<20, func() {
			answer := s.stranger.Post(s.Instance, s.stranger.Activity(kind, json.RawMessage(moved)))
			assert.Less(t, answer.Status, http.StatusInternalServerError, answer.Text)
		})
	})
}
