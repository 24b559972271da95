package federating

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
)

// compatible is a server written from FEDERATION.md alone, to which an instance subscribes.
type compatible struct {
	*fediverse.Server
	group, publisher *fediverse.Account
	subscriber       *rig.Instance
	subscription     string
	follow           rig.JSON
}

// newCompatible leaves the subscription pending.
func newCompatible(t *testing.T) *compatible {
	server := fediverse.Start(t)
	c := &compatible{Server: server, group: server.Account("group"), publisher: server.Account("publisher"), subscriber: rig.Start(t, database.SQLite)}
	c.subscription = c.subscriber.Founder.Create("/subscriptions", rig.JSON{"actor": c.group.IRI})
	c.subscriber.Settle()
	require.Equal(t, []string{"Follow"}, shapes(server.Received()))
	c.follow = server.Received()[0]
	return c
}

// finding is a revision of a finding, which the server then serves.
func (c *compatible) finding(id, title string, revision int) rig.JSON {
	note := rig.JSON{
		"id": id, "type": "Note", "attributedTo": c.publisher.IRI, "audience": c.group.IRI, "to": []string{vocab.Public},
		"published": "2026-01-01T00:00:00Z", "updated": time.Date(2026, 1, 1, 0, 0, revision, 0, time.UTC),
		"finding": rig.JSON{"community": "Elsewhere", "title": title, "text": "Text.", "standing": "accepted"},
	}
	c.serve(note)
	return note
}

func (c *compatible) serve(note rig.JSON) {
	c.Serve(strings.TrimPrefix(note["id"].(string), c.URL), note)
}

func (c *compatible) announce(kind string, object any) {
	c.group.Send(c.subscriber, "Announce", c.publisher.Activity(kind, object))
}

func (c *compatible) titles() []string {
	titles := []string{}
	for _, finding := range received(c.subscriber) {
		titles = append(titles, finding.Title)
	}
	return titles
}

func (c *compatible) expectState(state string) {
	c.subscriber.Founder.Get("/subscriptions/"+c.subscription).Expect(http.StatusOK, `"state":"`+state+`"`)
}

func count(requests []string, suffix string) (n int) {
	for _, request := range requests {
		if strings.HasSuffix(request, suffix) {
			n++
		}
	}
	return n
}

func TestAnUpdateThatCannotBeReadStillTakesReportsAway(t *testing.T) {
	t.Parallel()
	c := newCompatible(t)
	id := c.NewID()
	first := c.finding(id, "Theirs", 0)
	at(first, "finding")["reports"] = []rig.JSON{{"title": "Withdrawn since", "observation": "Painful."}}
	c.serve(first)
	c.announce("Create", first)
	require.Len(t, received(c.subscriber)[0].Reports, 1)
	c.announce("Update", c.finding(id, strings.Repeat("Too long. ", 30), 1))
	assert.Equal(t, []string{"Theirs"}, c.titles())
	assert.Empty(t, received(c.subscriber)[0].Reports)
}
