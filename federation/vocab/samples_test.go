package vocab_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/federation/vocab"
	"auditorium/internal/testenv"
)

// plain is what a naive reader sees, to compare with.
type plain struct {
	ID, Type, Content, Inbox, Body string
	Actor                          json.RawMessage
}

func TestEverySampleIsUnderstoodOrIgnored(t *testing.T) {
	ignored := map[string]bool{"ChatMessage": true}
	samples := os.DirFS(testenv.Sample(t, "activitypub"))
	count := 0
	require.NoError(t, fs.WalkDir(samples, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".json" || strings.HasSuffix(name, "extra-public-keys.json") {
			return err
		}
		count++
		data, err := fs.ReadFile(samples, name)
		require.NoError(t, err)
		var want plain
		require.NoError(t, json.Unmarshal(data, &want), name)
		if want.Body != "" {
			data = []byte(want.Body)
			require.NoError(t, json.Unmarshal(data, &want), name)
		}
		object, err := vocab.Decode(data)
		require.NoError(t, err, name)
		assert.Equal(t, vocab.CleanIRI(want.ID), object.IRI(), name)
		assert.NotEmpty(t, object.IRI(), name)

		switch object := object.(type) {
		case *vocab.Activity:
			assert.EqualValues(t, want.Type, object.Type, name)
			assert.Contains(t, string(want.Actor), `"`+object.Actor+`"`, name)
			assert.NotEmpty(t, object.Object.IRI(), name)
		case *vocab.Actor:
			assert.Equal(t, want.Inbox, object.Inbox, name)
			require.NotEmpty(t, object.Keys, name)
			assert.Contains(t, object.Keys[0].Material, "PUBLIC KEY", name)
		case *vocab.Note:
			assert.Equal(t, want.Content, object.Content, name)
			assert.NotEmpty(t, object.AttributedTo, name)
			assert.False(t, object.Published.IsZero(), name)
		case *vocab.Collection:
			assert.Contains(t, want.Type, "Collection", name)
		case vocab.Tombstone:
			assert.Equal(t, "Tombstone", want.Type, name)
		default:
			assert.True(t, ignored[want.Type], "%s was not understood", name)
		}
		return nil
	}))
	assert.Greater(t, count, 100)
}

func sample[T vocab.Object](t *testing.T, name string) T {
	data, err := os.ReadFile(testenv.Sample(t, "activitypub", name))
	require.NoError(t, err)
	return decode[T](t, string(data))
}

func TestDialects(t *testing.T) {
	unlisted := sample[*vocab.Note](t, "pleroma/objects/note.json")
	assert.True(t, unlisted.IsPublic())
	assert.Equal(t, "https://enterprise.lemmy.ml/post/55143", unlisted.InReplyTo)

	direct := sample[*vocab.Note](t, "mastodon/activities/private_message.json")
	assert.False(t, direct.IsPublic())

	assert.True(t, sample[*vocab.Note](t, "peertube/objects/note.json").Markdown)
	assert.Equal(t, "https://tilvids.com/videos/watch/e7946124-7b72-4ad7-9d22-844a84bb2de1",
		sample[*vocab.Note](t, "peertube/objects/video.json").URL)

	page := sample[*vocab.Note](t, "lemmy/objects/page_image_and_link.json")
	assert.Equal(t, "fr", page.Language)
	assert.Len(t, page.Images, 1)

	flag := sample[*vocab.Activity](t, "mastodon/activities/flag.json")
	assert.Equal(t, []vocab.Object{vocab.Link("https://example.com/posts/380590"), vocab.Link("https://example.com/posts/380591")}, flag.Also)
	assert.Equal(t, "report this post", sample[*vocab.Activity](t, "lemmy/activities/community/report_page.json").Reason)

	outbox := sample[*vocab.Collection](t, "lemmy/collections/group_outbox.json")
	require.Len(t, outbox.Items, 2)
	assert.Equal(t, "outbox test", outbox.Items[1].(*vocab.Activity).Object.(*vocab.Activity).Object.(*vocab.Note).Name)
}
