package federating

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/peers"
	"auditorium/federation/subscriptions"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	"auditorium/policies"
)

func (s scene) tryToFollow() *rig.Response {
	return s.stranger.Post(s.Instance, s.stranger.Activity("Follow", fediverse.Community(s.Instance)))
}

func (s scene) vote(policy models.PeerPolicy) {
	rig.Pass(rig.JSON{"kind": "set_peer_policy", "domain": s.stranger.URL, "policy": policy}, s.Founder)
}

func TestTheChartersModes(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite, rig.WithCharter(`{"federation": {"mode": "allowlist"}}`))
	s.tryToFollow().Expect(http.StatusForbidden)
	s.Founder.Post("/subscriptions", rig.JSON{"actor": s.stranger.IRI}).Expect(http.StatusUnprocessableEntity, "does not federate")
	assert.Empty(t, s.stranger.Asked())
	s.Founder.Post("/proposals", rig.JSON{"kind": "set_peer_policy", "domain": "not a domain", "policy": "allow"}).Expect(http.StatusUnprocessableEntity, "example.org")
	s.vote(models.PeerAllowed)
	allowed := rig.Items[peers.Rule](s.Founder.Get("/peer-rules"))[0]
	s.Founder.Delete("/peer-rules/" + s.Founder.Create("/peer-rules", rig.JSON{"domain": allowed.Domain})).Expect(http.StatusNoContent)
	s.tryToFollow().Expect(http.StatusAccepted) // A moderator's block, once lifted, has not undone the vote.
	s.Settle()

	rig.Pass(rig.JSON{"kind": "amend_charter", "charter": rig.JSON{"federation": rig.JSON{"mode": "off"}}}, s.Founder)
	s.tryToFollow().Expect(http.StatusNotFound)
	fediverse.Fetch(s.Instance, s.post).Expect(http.StatusNotFound)
	publish(s.Instance, rig.JSON{})
	assert.Equal(t, []string{"Accept Follow", "Announce"}, shapes(s.stranger.Received()))
}

func TestFollowersWhoNeedApproval(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite, rig.WithCharter(`{"federation": {"approve_followers": true}}`))
	assert.Equal(t, true, fetch(s.Instance, fediverse.Community(s.Instance))["manuallyApprovesFollowers"])
	s.stranger.Follow(s.Instance)
	publish(s.Instance, rig.JSON{})
	assert.Empty(t, s.stranger.Received())

	follower := "/followers/" + string(s.followers()[0].ID)
	s.Founder.Post(follower+"/approve", nil).Expect(http.StatusNoContent)
	publish(s.Instance, rig.JSON{})
	s.Founder.Delete(follower).Expect(http.StatusNoContent)
	publish(s.Instance, rig.JSON{})
	assert.Equal(t, []string{"Accept Follow", "Announce", "Announce", "Announce Create Note", "Announce", "Reject Follow"}, shapes(s.stranger.Received()))
	expectOnLedger(t, s.Instance, models.EntryFollowerApproved, models.EntryFollowerRemoved)
}

func TestABlockStopsFetchesDeliveriesAndDisplay(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s, other := newScene(t, dialect, rig.WithCharter(showReplies)), rig.Start(t, database.SQLite)
		publish(other, rig.JSON{})
		s.Subscribe(other)
		theirs := awaitReceived(t, s.Instance, 1)[0]
		s.stranger.Follow(s.Instance)
		s.stranger.Send(s.Instance, "Create", s.stranger.Reply(s.post, "Hello."))
		s.Settle()
		asked := s.stranger.Asked()

		rule := s.Founder.Create("/peer-rules", rig.JSON{"domain": s.stranger.URL, "reason": "Harassment"}) // Both servers have this host.
		assert.Empty(t, s.replies())
		assert.Empty(t, s.followers())
		s.Visitor().Page("/findings/" + string(theirs.ID)).Expect(http.StatusNotFound)
		s.tryToFollow().Expect(http.StatusForbidden)
		publish(s.Instance, rig.JSON{})
		s.Advance(subscriptions.CheckEvery)
		assert.Equal(t, asked, s.stranger.Asked())
		expectOnLedger(t, s.Instance, models.EntryPeerBlocked)

		s.Founder.Delete("/peer-rules/" + rule).Expect(http.StatusNoContent)
		s.Settle()
		assert.Len(t, s.replies(), 1)
		assert.Len(t, received(s.Instance), 1)

		s.vote(models.PeerBlocked)
		voted := rig.Items[peers.Rule](s.Founder.Get("/peer-rules"))[0]
		s.Founder.Delete("/peer-rules/"+string(voted.ID)).Expect(http.StatusForbidden, "takes a vote")
		s.vote(models.PeerUnlisted)
		s.tryToFollow().Expect(http.StatusAccepted)
	})
}

func TestABlocklistComesInAndGoesOut(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	rig.Pass(rig.JSON{"kind": "set_peer_policy", "domain": "friend.example", "policy": "allow"}, in.Founder)
	upload := func(c *rig.Client, file string) *rig.Response {
		request := c.Request(http.MethodPost, "/api/v1/blocklist", strings.NewReader(file))
		request.Header.Set("Content-Type", "text/csv")
		return c.Do(request)
	}
	const list = "domain;severity;comment\r\nspam.example;suspend;=1+1\r\nloud.example;silence;\r\nfriend.example;suspend;\r\nSPAM.example;suspend;\r\n"
	upload(in.Member("bea"), list).Expect(http.StatusForbidden)
	assert.Equal(t, peers.Imported{Blocked: 1, AlreadyBlocked: 1, Skipped: []peers.Skipped{
		{Line: 3, Value: "loud.example", Why: peers.NotSuspended}, {Line: 4, Value: "friend.example", Why: peers.DecidedByVote},
	}}, rig.As[peers.Imported](upload(in.Founder, list)))

	exported := in.Founder.Get("/blocklist").Expect(http.StatusOK).Text
	require.Equal(t, "#domain,#severity,#reject_media,#reject_reports,#public_comment,#obfuscate\nspam.example,suspend,true,true,'=1+1,false\n", exported)
	assert.Equal(t, 1, rig.As[peers.Imported](upload(in.Founder, exported)).AlreadyBlocked)
	expectOnLedger(t, in, models.EntryBlocklistImported)

	longest := strings.Builder{}
	for n := range peers.MaxBlocklistRows {
		fmt.Fprintf(&longest, "%d.friend.example\n", n)
	}
	assert.Equal(t, peers.MaxBlocklistRows, rig.As[peers.Imported](upload(in.Founder, longest.String())).Blocked)
	assert.ErrorIs(t, in.Policy.AdmitPeer(in.DB.Read(t.Context()), "https://a.7.friend.example/"), policies.ErrNotAdmitted, "a block beats an allowance")
}
