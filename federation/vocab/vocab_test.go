package vocab_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/federation/vocab"
	"auditorium/internal/testenv"
)

func decode[T vocab.Object](t *testing.T, document string) T {
	t.Helper()
	object, err := vocab.Decode([]byte(document))
	require.NoError(t, err)
	typed, ok := object.(T)
	require.True(t, ok, "read as %T", object)
	return typed
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	const here = "https://a.example/"
	at := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	public := vocab.Addressing{To: []string{vocab.Public}, Cc: []string{here + "followers"}, Audience: here + "group"}
	note := &vocab.Note{
		Addressing: public, ID: here + "1", AttributedTo: here + "publisher", URL: here + "page", InReplyTo: here + "0",
		Context: here + "thread", Name: "ChatGPT: assumes my diet <b>&", Warning: "CW: food",
		Content: "Note: يفترض 模型", Language: "ar", Published: at, Updated: at.Add(time.Second), Quotable: true,
		Hashtags: []vocab.Hashtag{{Name: "Erasure", URL: here + "tag"}},
		Images:   []vocab.Image{{URL: here + "i.png", MediaType: "image/png", Alt: "Alt: a plate"}},
	}
	create := &vocab.Activity{Addressing: public, ID: here + "2", Type: vocab.Create, Actor: note.AttributedTo, Object: note}
	for _, object := range []vocab.Object{
		&vocab.Activity{Addressing: public, ID: here + "3", Type: vocab.Announce, Actor: here + "group", Object: create, Published: at},
		&vocab.Activity{ID: here + "4", Type: vocab.Flag, Actor: here, Object: vocab.Link(here + "a"), Also: []vocab.Object{vocab.Link(here + "b")}, Reason: "Spam: lots"},
		&vocab.Activity{ID: here + "5", Type: vocab.Delete, Actor: here, Object: vocab.Tombstone(note.ID)},
		&vocab.Collection{ID: here + "6", Type: vocab.Ordered, Total: 9, Items: []vocab.Object{create}, First: vocab.Link(here + "6?page=")},
		&vocab.Actor{
			ID: here + "group", Type: vocab.Group, Username: "g", Name: "Deaf: users", Inbox: here + "in", SharedInbox: here + "shared",
			Moderators: here + "mods", ApprovesFollowers: true,
			Keys: []vocab.Key{{ID: here + "#a", Owner: here + "group", Material: "PEM"}, {ID: here + "#b", Owner: here + "group", Material: "z1", Multikey: true}},
		},
	} {
		data, err := vocab.Encode(object)
		require.NoError(t, err)
		assert.Equal(t, object, decode[vocab.Object](t, string(data)))
	}
}

func TestRefusals(t *testing.T) {
	for document, want := range map[string]error{
		``: vocab.ErrMalformed, `null`: vocab.ErrMalformed, `[]`: vocab.ErrMalformed, `{}`: vocab.ErrMalformed, `{"type":7}`: vocab.ErrMalformed,
		`{"type":"Note","@graph":[]}`:                    vocab.ErrMalformed,
		`{"type":"Note","tag":[{"@included":{}}]}`:       vocab.ErrMalformed,
		`{"type":"Create","object":{"\u0040reverse":1}}`: vocab.ErrMalformed,

		`{"type":"Note","tag":[` + strings.Repeat("{},", vocab.MaxObjects-1) + `{}]}`:                           vocab.ErrTooLarge,
		`{"type":"Note","a":` + strings.Repeat("[", vocab.MaxDepth) + strings.Repeat("]", vocab.MaxDepth) + `}`: vocab.ErrTooLarge,
		`{"type":"Note","content":"` + strings.Repeat("a", vocab.MaxBytes) + `"}`:                               vocab.ErrTooLarge,
	} {
		_, err := vocab.Decode([]byte(document))
		assert.ErrorIs(t, err, want, "%.60s", document)
	}
}

func TestOddShapes(t *testing.T) {
	note := decode[*vocab.Note](t, `{"type":["Note","Custom"],"id":"https://a.example/1","duration":"","published":"yesterday",
		"attributedTo":[{"type":"Person","id":"https://a.example/me"}],"to":"as:Public","cc":[null,7],"inReplyTo":null,
		"url":"javascript:x()","contentMap":{"de":"`+strings.Repeat(`{\"`, 600)+`\u0000"},"tag":{"type":"Hashtag","name":"#eins"}}`)
	assert.Equal(t, &vocab.Note{
		Addressing: vocab.Addressing{To: []string{vocab.Public}}, ID: "https://a.example/1", AttributedTo: "https://a.example/me",
		Content: strings.Repeat(`{"`, 600), Language: "de", Hashtags: []vocab.Hashtag{{Name: "eins"}},
	}, note)

	assert.Equal(t, vocab.Link(""), decode[*vocab.Activity](t, `{"type":"EmojiReact","actor":"https://a.example/me"}`).Object)
	assert.Equal(t, "https://a.example/me", decode[*vocab.Key](t, `{"id":"https://a.example/k","owner":"https://a.example/me","publicKeyPem":"x"}`).Owner)
}

func TestSameOrigin(t *testing.T) {
	assert.True(t, vocab.SameOrigin("https://A.example:443/x", "https://a.example/y"))
	for _, other := range []string{"http://a.example/", "https://a.example:8443/", "https://b.a.example/", "https://a.example@b.example/", ""} {
		assert.False(t, vocab.SameOrigin("https://a.example/", other), other)
	}
	assert.False(t, vocab.SameOrigin("", ""))
}

func TestIsContentType(t *testing.T) {
	for header, want := range map[string]bool{
		vocab.ContentType: true, vocab.LDContentType: true, "Application/Activity+JSON; charset=utf-8": true,
		"application/json": false, "application/ld+json": false, "text/html": false, "": false,
	} {
		assert.Equal(t, want, vocab.IsContentType(header), header)
	}
}

// FuzzDecode shows that whatever is read has a clean id and can be written again.
func FuzzDecode(f *testing.F) {
	f.Add(`{"type":"Create","id":"https://a.example/1","actor":"https://a.example/me","object":{"type":"Note","duration":"","to":"Public"}}`)
	f.Add(`{"type":"OrderedCollection","first":{"type":"CollectionPage","items":["https://a.example/1"]},"totalItems":1e99}`)
	f.Add(`{"type":"Person","publicKey":["https://a.example/k",{"id":"https://a.example/l"}]}`)
	f.Fuzz(func(t *testing.T, document string) {
		testenv.InProportion(t, len(document), 20_000, func() { _, _ = vocab.Decode([]byte(document)) })
		object, err := vocab.Decode([]byte(document))
		if err != nil {
			require.NotContains(t, err.Error(), "runtime error")
			return
		}
		require.Equal(t, vocab.CleanIRI(object.IRI()), object.IRI())
		_, err = vocab.Encode(object)
		require.NoError(t, err)
	})
}
