package federating

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/replies"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/internal/outbound"
)

// Each test here holds one rule that a published vulnerability in some other server taught.
// They talk only to listeners of their own. The address check itself is tested as a pure function in package outbound.

func TestRule01TheKeyMustBeTheActorsOwn(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite)
	follow := func(a *fediverse.Account) rig.JSON { return a.Activity("Follow", fediverse.Community(s.Instance)) }
	neighbour, foreigner := s.stranger.Account("neighbour"), fediverse.Start(t).Account("foreigner")

	neighbour.Post(s.Instance, follow(s.stranger)).Expect(http.StatusUnauthorized)
	foreigner.Post(s.Instance, follow(s.stranger)).Expect(http.StatusUnauthorized)
	neighbour.WithOtherKey().Post(s.Instance, follow(neighbour)).Expect(http.StatusUnauthorized)

	borrower := s.stranger.Account("borrower")
	document := borrower.Document()
	at(document, "publicKey")["owner"] = neighbour.IRI
	borrower.Serve(borrower.Path, document)
	borrower.Post(s.Instance, follow(borrower)).Expect(http.StatusUnauthorized)

	assert.Empty(t, s.followers())
}

func TestRule02AFetchedDocumentSpeaksOnlyForItsOwnServer(t *testing.T) {
	t.Parallel()
	s, host := newScene(t, database.SQLite), fediverse.Start(t)
	host.Serve("/upload", s.stranger.WithOtherKey().Document())
	s.Founder.Post("/subscriptions", rig.JSON{"actor": host.URL + "/upload"}).Expect(http.StatusUnprocessableEntity)

	s.stranger.Handle(s.stranger.Path, http.RedirectHandler(host.URL+"/upload", http.StatusFound).ServeHTTP)
	s.stranger.WithOtherKey().Post(s.Instance, s.stranger.Activity("Follow", fediverse.Community(s.Instance))).Expect(http.StatusUnauthorized)
	assert.Equal(t, 2, count(host.Asked(), "/upload"))
	assert.Empty(t, s.followers())
}

func TestRule03OnlyActivityPubContentTypesAreBelieved(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite)
	for contentType, want := range map[string]int{
		"application/json": http.StatusUnauthorized, "text/plain": http.StatusUnauthorized, vocab.LDContentType: http.StatusAccepted,
	} {
		account := s.stranger.Account(strings.ToLower(strings.Split(strings.Split(contentType, "/")[1], "+")[0]))
		account.Handle(account.Path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", contentType)
			assert.NoError(t, json.NewEncoder(w).Encode(account.Document()))
		})
		account.Post(s.Instance, account.Activity("Follow", fediverse.Community(s.Instance))).Expect(want)
	}
	assert.Len(t, s.followers(), 1)
}

func TestRule04OnlyTheStoredOwnerChangesAnObject(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite, rig.WithCharter(showReplies))
	neighbour, foreigner := s.stranger.Account("neighbour"), fediverse.Start(t).Account("foreigner")
	reply := s.stranger.Reply(s.post, "Mine.")
	s.stranger.Send(s.Instance, "Create", reply)
	follow := s.stranger.Follow(s.Instance)

	neighbour.Post(s.Instance, neighbour.Activity("Create", s.stranger.Reply(s.post, "Put in their mouth."))).Expect(http.StatusForbidden)
	for account, want := range map[*fediverse.Account]int{neighbour: http.StatusAccepted, foreigner: http.StatusForbidden} {
		claimed := account.Reply(s.post, "Taken over.")
		claimed["id"] = reply["id"]
		account.Post(s.Instance, account.Activity("Update", claimed)).Expect(want)
		account.Post(s.Instance, account.Activity("Delete", reply["id"])).Expect(want)
		account.Post(s.Instance, account.Activity("Delete", s.stranger.IRI)).Expect(want)
		account.Send(s.Instance, "Undo", follow)
		account.Send(s.Instance, "Undo", follow["id"])
	}
	assert.Equal(t, []string{"Mine."}, s.replies())
	assert.Len(t, s.followers(), 1)

	c := newCompatible(t)
	id := c.NewID()
	c.announce("Create", c.finding(id, "Theirs", 0))
	intruder, forged := c.Account("intruder"), c.finding(id, "Taken over", 1)
	forged["attributedTo"] = intruder.IRI
	intruder.Send(c.subscriber, "Update", forged)
	intruder.Send(c.subscriber, "Delete", id)
	assert.Equal(t, []string{"Theirs"}, c.titles())
}

func TestRule05WhatIsEmbeddedIsFetchedAndWhatIsLocalIsNeverOverwritten(t *testing.T) {
	t.Parallel()
	c, third := newCompatible(t), fediverse.Start(t)
	id := c.NewID()
	embedded := c.finding(id, "As embedded", 1)
	c.finding(id, "As served", 0)
	c.announce("Create", embedded)
	c.announce("Delete", id)
	assert.Equal(t, []string{"As served"}, c.titles())

	embedded["id"] = third.NewID()
	c.announce("Create", embedded)
	assert.Empty(t, third.Asked())

	ours := publish(c.subscriber, rig.JSON{"title": "Ours"})
	embedded["id"] = ours.post
	c.announce("Update", embedded)
	c.announce("Delete", ours.post)
	c.publisher.Post(c.subscriber, c.publisher.Activity("Update", embedded)).Expect(http.StatusForbidden)
	c.publisher.Post(c.subscriber, c.publisher.Activity("Delete", ours.post)).Expect(http.StatusForbidden)
	assert.Equal(t, "Ours", at(fetch(c.subscriber, ours.post), "finding")["title"])
	assert.Equal(t, []string{"As served"}, c.titles())
}

func TestRule06AnAcceptMustMatchOurFollow(t *testing.T) {
	t.Parallel()
	c := newCompatible(t)
	c.publisher.Send(c.subscriber, "Accept", c.follow)
	c.publisher.Send(c.subscriber, "Reject", c.follow)
	c.group.Send(c.subscriber, "Accept", c.subscriber.URL+"/ap/activities/another")
	c.expectState("pending")
	c.group.Send(c.subscriber, "Accept", c.follow["id"])
	c.expectState("active")

	c.publisher.Send(c.subscriber, "Announce", c.finding(c.NewID(), "From someone not followed", 0))
	c.group.Send(c.subscriber, "Reject", c.follow)
	c.group.Send(c.subscriber, "Accept", c.follow)
	c.expectState("ended")
	c.announce("Create", c.finding(c.NewID(), "After the end", 0))
	assert.Empty(t, c.titles())
}

func TestRule06AReportsPostsMustBeTheReportedAccounts(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite, rig.WithCharter(showReplies))
	bystander, reply := s.stranger.Account("bystander"), s.stranger.Reply(s.post, "Rude.")
	bystander.Follow(s.Instance)
	s.stranger.Send(s.Instance, "Create", reply)

	s.stranger.Send(s.Instance, "Flag", []any{bystander.IRI, s.post, reply["id"]})
	s.stranger.Send(s.Instance, "Flag", []any{publisherOf(s.Instance), reply["id"]})
	assert.Empty(t, s.complaints())
	bystander.Send(s.Instance, "Flag", []any{s.stranger.IRI, s.post, reply["id"]})
	require.Len(t, s.complaints(), 1)
	assert.Equal(t, "Rude.", s.complaints()[0].Content.Text)
}

func TestRule07PrivateAddressesAreRefusedForEveryKindOfFetch(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	server := fediverse.Start(t)
	server.Account("follower").Follow(in)
	in.Settle()
	before := server.Asked()

	in.AllowPrivatePeers = false
	in.Restart()
	stranger := server.Account("stranger")
	stranger.Post(in, stranger.Activity("Follow", fediverse.Community(in))).Expect(http.StatusUnauthorized)
	for _, name := range []string{stranger.IRI, "@stranger@" + strings.TrimPrefix(server.URL, "http://")} {
		in.Founder.Post("/subscriptions", rig.JSON{"actor": name}).Expect(http.StatusUnprocessableEntity, "--allow-private-peers")
	}
	publish(in, rig.JSON{})
	in.Founder.Get("/peers").Expect(http.StatusOK, outbound.ErrRefused.Error())
	assert.Equal(t, before, server.Asked())
}

func TestRule08FetchesAreBounded(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite)
	follow := func(a *fediverse.Account) *rig.Response {
		return a.Post(s.Instance, a.Activity("Follow", fediverse.Community(s.Instance)))
	}
	looping := s.stranger.Account("looping")
	looping.Handle(looping.Path, http.RedirectHandler(looping.IRI, http.StatusFound).ServeHTTP)
	for range 3 {
		follow(looping).Expect(http.StatusUnauthorized)
	}
	assert.Equal(t, 1+outbound.MaxRedirects, count(looping.Asked(), looping.Path), "the failure is remembered")
	looping.Serve(looping.Path, looping.Document())
	s.Advance(2 * time.Minute)
	follow(looping).Expect(http.StatusAccepted)

	huge := s.stranger.Account("huge")
	document := huge.Document()
	document["summary"] = strings.Repeat("a", vocab.MaxBytes)
	huge.Serve(huge.Path, document)
	follow(huge).Expect(http.StatusUnauthorized)

	parent := s.post
	for range 10 {
		ancestor := s.stranger.Reply(parent, "In a long chain.")
		parent = ancestor["id"].(string)
		s.stranger.Serve(strings.TrimPrefix(parent, s.stranger.URL), ancestor)
	}
	last := s.stranger.Reply(parent, "At its end.")
	last["cc"] = fediverse.Community(s.Instance)
	before := len(s.stranger.Asked())
	s.stranger.Send(s.Instance, "Create", last)
	assert.Equal(t, 3, strings.Count(strings.Join(s.stranger.Asked()[before:], " "), "/objects/"))
}

func TestRule09InputIsPlainJSON(t *testing.T) {
	t.Parallel()
	s, contexts := newScene(t, database.SQLite), fediverse.Start(t)
	for _, keyword := range []string{"@graph", "@included", "@reverse"} {
		follow := s.stranger.Activity("Follow", fediverse.Community(s.Instance))
		follow[keyword] = []rig.JSON{}
		s.stranger.Post(s.Instance, follow).Expect(http.StatusBadRequest, keyword)
	}
	assert.Empty(t, s.followers())
	follow := s.stranger.Activity("Follow", fediverse.Community(s.Instance))
	follow["@context"] = []string{vocab.Namespace, contexts.URL + "/context"}
	s.stranger.Post(s.Instance, follow).Expect(http.StatusAccepted)
	assert.Empty(t, contexts.Asked())
}

func TestRule10OurTermsAreDefinedInline(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite)
	standard := strings.Fields(`@context id type name summary content mediaType url to cc audience attributedTo published context
		replies tag attachment preferredUsername inbox outbox followers endpoints publicKey contentMap icon`)
	for _, address := range []string{s.post, fediverse.Community(s.Instance)} {
		document := fetch(s.Instance, address)
		contexts := document["@context"].([]any)
		require.Len(t, contexts, 3)
		assert.Equal(t, []any{vocab.Namespace, "https://w3id.org/security/v1"}, contexts[:2])
		for term := range document {
			assert.True(t, slices.Contains(standard, term) || contexts[2].(rig.JSON)[term] != nil, term)
		}
	}
}

func TestRule11RemoteHTMLIsSanitised(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite, rig.WithCharter(showReplies))
	reply := s.stranger.Reply(s.post, `</div><h1 onclick="x()">Hi</h1><script>x()</script><img src="`+s.stranger.URL+`/pixel"><a href="javascript:x()">there`)
	reply["summary"], reply["url"] = "<script>x()</script>Food", "javascript:x()"
	reply["attachment"] = rig.JSON{"type": "Image", "url": s.stranger.URL + "/pixel"}
	s.stranger.Send(s.Instance, "Create", reply)
	s.stranger.Send(s.Instance, "Create", s.stranger.Reply(s.post, strings.Repeat("long ", 100_000)))
	s.Settle()

	shown := rig.Items[replies.Reply](s.Visitor().Get("/findings/" + s.finding + "/replies"))
	require.Len(t, shown, 2)
	assert.Equal(t, []any{"<p><strong>Hi</strong></p>there", "Food", reply["id"]}, []any{shown[0].HTML, shown[0].Warning, shown[0].URL})
	assert.Less(t, len(shown[1].HTML), 101_000)
	page := s.Visitor().Page("/findings/"+s.finding+"/replies").Expect(http.StatusOK, "<strong>Hi</strong>").Text
	assert.NotContains(t, page, "x()")
	assert.NotContains(t, page, "/pixel")
	assert.Zero(t, count(s.stranger.Asked(), "/pixel"))
}

func TestRule12HostsAreNormalisedBeforeTheBlocklist(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite)
	for _, domain := range []string{"localhost", "https://Bücher.EXAMPLE./about"} {
		s.Founder.Create("/peer-rules", rig.JSON{"domain": domain})
	}
	shouting := s.stranger.Account("shouting")
	shouting.IRI = strings.Replace(shouting.IRI, "127.0.0.1", "LOCALHOST", 1)
	shouting.Signer.KeyID = shouting.IRI + "#main-key"
	shouting.Post(s.Instance, shouting.Activity("Follow", fediverse.Community(s.Instance))).Expect(http.StatusForbidden)
	assert.Empty(t, shouting.Asked())

	for host, admitted := range map[string]bool{
		"xn--bcher-kva.example": false, "BÜCHER.example.:8443": false, "a.b.bücher.example": false, "bücher。example": false,
		"notbücher.example": true, "bücher.example.test": true,
	} {
		assert.Equal(t, admitted, s.Policy.AdmitPeer(s.DB.Read(t.Context()), "https://"+host+"/actor") == nil, host)
	}
}

func TestRule13NothingButWhatIsPublicIsServed(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite)
	s.stranger.Follow(s.Instance)
	s.stranger.Send(s.Instance, "Create", s.stranger.Reply(s.post, "Held."))
	s.Founder.Create("/descriptions/"+s.description+"/dissents", rig.JSON{"text": "For members only."})
	unpublished := s.Founder.Describe(rig.JSON{})
	s.Settle()

	followers := fetch(s.Instance, fediverse.Community(s.Instance)+"/followers")
	assert.Equal(t, []any{1.0, []any{}}, []any{followers["totalItems"], followers["items"]})
	assert.Empty(t, at(fetch(s.Instance, s.post+"/replies"), "first")["orderedItems"])
	assert.NotContains(t, fediverse.Fetch(s.Instance, s.post).Expect(http.StatusOK, "stay within the community").Text, "For members only.")
	for _, address := range []any{s.stranger.Received()[0]["id"], "/ap/posts/" + unpublished, "/findings/" + unpublished, "/.well-known/webfinger?resource=acct:ada@" + s.Addr} {
		fediverse.Fetch(s.Instance, address.(string)).Expect(http.StatusNotFound)
	}
}
