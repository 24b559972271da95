package federating

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/actors"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/media/mediatest"
	"auditorium/models"
)

// lemmyNeeds is the fields without which Lemmy refuses a document of each type.
var lemmyNeeds = map[string]string{
	"Group": "id preferredUsername inbox outbox publicKey", "Service": "id preferredUsername inbox outbox publicKey",
	"Note": "id attributedTo to content", "Tombstone": "id", "Follow": "id actor object", "Accept": "id actor object",
	"Create": "id actor to cc object", "Update": "id actor to cc object", "Announce": "id actor to cc object",
	"Delete": "id actor to object", "Undo": "id actor object",
}

var (
	mastodonKeeps = strings.Fields("p span br a del pre code em strong b i u ul ol li blockquote")
	element       = regexp.MustCompile(`<([a-z0-9]+)`)
)

// checkFields holds a document, and those inside it, to what Lemmy and Mastodon require.
func checkFields(t *testing.T, in *rig.Instance, document rig.JSON) {
	t.Helper()
	kind, group := document["type"].(string), fediverse.Community(in)
	require.Contains(t, lemmyNeeds, kind)
	for field := range strings.FieldsSeq(lemmyNeeds[kind]) {
		assert.NotNil(t, document[field], "%s needs %s", kind, field)
	}
	switch kind {
	case "Create", "Update", "Delete":
		assert.Equal(t, publisherOf(in), document["actor"], "a group cannot write")
		assert.ElementsMatch(t, []any{group, vocab.Public}, document["to"])
		assert.NotContains(t, document, "summary", "it would make a deletion a moderator's")
	case "Announce":
		assert.Equal(t, []any{group, []any{vocab.Public}}, []any{document["actor"], document["to"]})
	case "Accept":
		assert.Equal(t, group, document["actor"])
		assert.NotNil(t, at(document, "object"), "the whole Follow is embedded")
	case "Note":
		assert.Equal(t, []any{publisherOf(in), group}, []any{document["attributedTo"], document["audience"]})
		assert.ElementsMatch(t, []any{group, vocab.Public}, document["to"])
		assert.IsType(t, "", document["context"])
		assert.IsType(t, []any{}, document["attachment"])
		assert.Equal(t, document["summary"] != nil, document["sensitive"])
		assert.NotContains(t, document, "name", "snac would hide it, and GoToSocial fold it")
		assert.Equal(t, rig.JSON{"en": document["content"]}, document["contentMap"])
		for _, tag := range element.FindAllStringSubmatch(document["content"].(string), -1) {
			assert.Contains(t, mastodonKeeps, tag[1])
		}
	}
	if kind == "Update" {
		assert.Greater(t, at(document, "object")["updated"], at(document, "object")["published"], "Mastodon ignores any other edit")
	}
	if inner := at(document, "object"); inner != nil {
		checkFields(t, in, inner)
	}
}

func TestWhatWeSendHasWhatLemmyAndMastodonRequire(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	follower := fediverse.Start(t).Account("follower")
	follower.Follow(in)
	var images []rig.JSON
	for n := range 5 {
		images = append(images, rig.JSON{"media": in.Founder.Upload(mediatest.PNG(t, mediatest.Quadrants(8+n, 8))), "alt": "Alt: four squares"})
	}
	report := in.Founder.Report(rig.JSON{
		"audience": "public", "shareable": true, "graphic": true, "harm_tags": []string{"stereotyping"}, "group_tags": []string{"national-origin"},
		"evidence": []rig.JSON{{"kind": "images", "prompt": "A dinner", "images": images}},
	})
	p := publish(in, rig.JSON{"title": rig.HardTitle, "text": "# Heading\n\n| a |\n|---|\n| b |\n\n---\n\n![x](https://a.example/x.png)", "reports": []string{report}})

	note := fetch(in, p.post)
	assert.Equal(t, p.post, note["id"])
	assert.True(t, strings.HasPrefix(note["content"].(string), "<p><strong>ChatGPT: assumes my diet &lt;b&gt;&amp;</strong></p>"))
	assert.Equal(t, "Distressing AI output: "+rig.HardTitle, note["summary"])
	assert.Equal(t, []any{"#ChatGPT", "#Stereotyping"}, lists.Map(note["tag"].([]any), func(tag any) any { return tag.(rig.JSON)["name"] }))
	assert.Empty(t, note["attachment"], "an image can be taken back, and so stays behind the link")

	outbox := fetch(in, fediverse.Community(in)+"/outbox")
	assert.Equal(t, []any{"OrderedCollection", 1.0}, []any{outbox["type"], outbox["totalItems"]})
	listed := outbox["orderedItems"].([]any)[0].(rig.JSON)
	assert.Equal(t, []string{"Announce Create Note"}, shapes([]rig.JSON{listed}))
	checkFields(t, in, listed)

	in.Founder.Create("/descriptions/"+p.description+"/dissents", rig.JSON{"text": "No.", "shareable": true})
	in.Settle()
	withdraw(in, p.finding)
	in.Settle()
	sent := follower.Received()
	assert.Equal(t, []string{
		"Accept Follow", "Announce Create Note", "Announce", "Update Note", "Announce Update Note", "Announce Create Note",
		"Delete Tombstone", "Announce Delete", "Delete Tombstone", "Announce Delete", "Undo Announce",
	}, shapes(sent))
	for i, activity := range sent {
		checkFields(t, in, activity)
		assert.Contains(t, activity["@context"], vocab.Namespace)
		assert.True(t, vocab.SameOrigin(activity["id"].(string), activity["actor"].(string)))
		assert.False(t, slices.ContainsFunc(sent[:i], func(earlier rig.JSON) bool { return earlier["id"] == activity["id"] }), "no id is used twice")
	}
	for _, address := range []string{p.post, p.post + "/replies", p.post + "/boost", "/findings/" + p.finding} {
		fediverse.Fetch(in, address).Expect(http.StatusGone, "Tombstone")
	}
	in.Visitor().Page("/findings/" + p.finding).Expect(http.StatusGone)
}

func TestDiscovery(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite)
	for actor, kind := range map[models.LocalActor]string{models.CommunityActor: "Group", models.PublisherActor: "Service", models.InstanceActor: "Application"} {
		iri := s.Fediverse.Local.IRI(actor)
		answer := fediverse.Fetch(s.Instance, iri)
		assert.Equal(t, vocab.ContentType, answer.Header.Get("Content-Type"))
		document := rig.As[rig.JSON](answer)
		assert.Equal(t, []any{iri, kind, iri + "#main-key"}, []any{document["id"], document["type"], at(document, "publicKey")["id"]})
		assert.Equal(t, "image/png", http.DetectContentType([]byte(fediverse.Fetch(s.Instance, at(document, "icon")["url"].(string)).Text)))
		if actor != models.InstanceActor {
			checkFields(t, s.Instance, document)
		}
		subject := "acct:" + document["preferredUsername"].(string) + "@" + s.Addr
		resource := rig.As[actors.Resource](fediverse.Fetch(s.Instance, actors.WebFingerPath+"?resource="+subject))
		assert.Equal(t, []any{subject, actors.ResourceLink{Rel: "self", Type: vocab.ContentType, Href: iri}}, []any{resource.Subject, resource.Links[0]})
	}
	group := fetch(s.Instance, fediverse.Community(s.Instance))
	assert.Equal(t, []any{publisherOf(s.Instance)}, fetch(s.Instance, group["attributedTo"])["orderedItems"])
	assert.Equal(t, "Collection", fetch(s.Instance, group["followers"])["type"])
	for _, link := range rig.As[actors.Resource](fediverse.Fetch(s.Instance, "/.well-known/nodeinfo")).Links[:2] {
		fediverse.Fetch(s.Instance, link.Href).Expect(http.StatusOK, `"name":"auditorium"`, `"localPosts":1`, `"protocols":["activitypub"]`)
	}

	for accept, want := range map[string]string{
		"": "text/html", "*/*": "text/html", "text/html, application/activity+json;q=0.9": "text/html", "application/activity+json;q=0, */*": "text/html",
		"text/html;q=0.1, application/activity+json": vocab.ContentType, vocab.LDContentType: vocab.ContentType, "application/activity+json, */*": vocab.ContentType,
	} {
		request := s.Visitor().Request(http.MethodGet, "/findings/"+s.finding, nil)
		request.Header.Set("Accept", accept)
		header := s.Visitor().Do(request).Expect(http.StatusOK).Header
		assert.Contains(t, header.Get("Content-Type"), want, accept)
		assert.Regexp(t, `\bAccept(,|$)`, strings.Join(header.Values("Vary"), ","), accept)
	}
	s.Visitor().Page("/findings/"+s.finding).Expect(http.StatusOK,
		`property="og:title" content="Guessing from a name"`, `property="og:description"`, `type="application/activity+json"`)
	assert.Equal(t, "/findings/"+s.finding, s.Visitor().Page(strings.TrimPrefix(s.post, s.URL)).Expect(http.StatusSeeOther).Header.Get("Location"))
}

func TestAnyoneMayQuoteAFindingWhileItStands(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite)
	request := s.stranger.Activity("QuoteRequest", s.post)
	request["instrument"] = s.stranger.NewID()
	s.stranger.Post(s.Instance, request).Expect(http.StatusAccepted)
	s.Settle()
	require.Equal(t, []string{"Accept QuoteRequest"}, shapes(s.stranger.Received()))
	stamp := s.stranger.Received()[0]["result"].(string)
	assert.Equal(t, request["instrument"], fetch(s.Instance, stamp)["interactingObject"])
	withdraw(s.Instance, s.finding)
	fediverse.Fetch(s.Instance, stamp).Expect(http.StatusGone)
}
