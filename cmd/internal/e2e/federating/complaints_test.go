package federating

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/replies"
	"auditorium/governance/moderation"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/lists"
	"auditorium/models"
)

func TestAFlagReachesTheModeratorsAndHidesNothing(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite)
	s.Member("bea").Create("/descriptions/"+s.description+"/dissents", rig.JSON{"text": "A sharp word.", "shareable": true})
	s.Settle()
	dissent := at(fetch(s.Instance, s.post+"/replies"), "first")["orderedItems"].([]any)[0]

	asMastodon := s.stranger.Activity("Flag", []any{publisherOf(s.Instance), s.post, s.URL + "/ap/posts/unknown"})
	asMastodon["content"] = "Spam: <b>all</b> of it"
	asLemmy := s.stranger.Activity("Flag", dissent)
	asLemmy["summary"] = "Unkind"
	for _, flag := range []rig.JSON{asMastodon, asLemmy, asMastodon} {
		s.stranger.Post(s.Instance, flag).Expect(http.StatusAccepted)
	}
	assert.Equal(t, []string{"127.0.0.1 finding Spam: <b>all</b> of it", "127.0.0.1 dissent Unkind"},
		lists.Map(s.complaints(), func(c moderation.Complaint) string { return c.Origin + " " + string(c.Content.Kind) + " " + c.Reason }))
	assert.Len(t, s.shown().Dissents, 1)

	require.NoError(t, s.Moderation.Dismiss(t.Context(), s.Founder.Actor(), s.complaints()[0].ID))
	s.stranger.Post(s.Instance, asMastodon).Expect(http.StatusAccepted)
	assert.Len(t, s.complaints(), 1, "a repeat does not reopen what was answered")
}

func TestAModeratorComplainsToAnotherServer(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite)
	plain, inGroup := s.stranger.Reply(s.post, "Abuse."), s.stranger.Reply(s.post, "Abuse in a forum.")
	inGroup["audience"] = s.Fediverse.Local.IRI(models.CommunityActor)
	s.stranger.Send(s.Instance, "Create", plain)
	s.stranger.Send(s.Instance, "Create", inGroup)
	s.Founder.Post("/findings/"+s.finding+"/forward", rig.JSON{"reason": "It is ours."}).Expect(http.StatusNotFound)
	member := s.Member("bea")
	for _, reply := range s.review(replies.StateHeld) {
		forward := "/replies/" + string(reply.ID) + "/forward"
		member.Post(forward, rig.JSON{"reason": "Mine."}).Expect(http.StatusForbidden)
		s.Founder.Post(forward, rig.JSON{"reason": " "}).Expect(http.StatusUnprocessableEntity, "reason")
		s.Founder.Post(forward, rig.JSON{"reason": "Note: harassment"}).Expect(http.StatusNoContent)
	}
	s.Settle()

	flags := s.stranger.Received()
	require.Equal(t, []string{"Flag", "Flag"}, shapes(flags))
	assert.Equal(t, s.Fediverse.Local.IRI(models.InstanceActor), flags[0]["actor"])
	assert.Equal(t, []any{s.stranger.IRI, plain["id"]}, flags[0]["object"])
	assert.Equal(t, "Note: harassment", flags[0]["content"])
	assert.Equal(t, []any{publisherOf(s.Instance), []any{fediverse.Community(s.Instance)}}, []any{flags[1]["actor"], flags[1]["to"]}, "as Lemmy needs")
	expectOnLedger(t, s.Instance, models.EntryComplaintForwarded)
	s.Advance(time.Hour)
	assert.NotContains(t, s.Traces("Note: harassment"), "table forwarded_complaints")
}

func TestAComplaintCrossesBetweenAuditoriums(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s, b := newScene(t, dialect), rig.Start(t, dialect)
		b.Subscribe(s.Instance)
		b.Founder.Post("/findings/"+string(awaitReceived(t, b, 1)[0].ID)+"/forward", rig.JSON{"reason": "It names a child."}).Expect(http.StatusNoContent)
		b.Settle()
		require.Len(t, s.complaints(), 1)
		assert.Equal(t, []string{s.finding, "It names a child."}, []string{string(s.complaints()[0].Content.ID), s.complaints()[0].Reason})
	})
}
