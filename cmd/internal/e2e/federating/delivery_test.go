package federating

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/delivery"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
)

const day = 24 * time.Hour

// moody is a follower whose inbox can be made to refuse.
type moody struct {
	*fediverse.Account
	in     *rig.Instance
	status atomic.Int32
}

func newMoody(t *testing.T, in *rig.Instance, retryAfter string) *moody {
	m := &moody{Account: fediverse.Start(t).Account("moody"), in: in}
	m.Handle("/inbox", func(w http.ResponseWriter, r *http.Request) {
		if status := m.status.Load(); status != 0 {
			w.Header().Set("Retry-After", retryAfter)
			w.WriteHeader(int(status))
			return
		}
		m.Record(w, r)
	})
	m.Follow(in)
	in.Settle()
	return m
}

// queue is what moderators see of its deliveries.
func (m *moody) queue() (status delivery.PeerStatus) {
	for _, peer := range rig.Items[delivery.PeerStatus](m.in.Founder.Get("/peers")) {
		if peer.Origin == m.URL {
			status = peer
		}
	}
	return status
}

func (m *moody) got() []string { return shapes(m.Received()[1:]) }

func TestABacklogOutlivesARestartButNotItsAuthorsConsent(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		follower := newMoody(t, in, "3600")
		follower.status.Store(http.StatusTooManyRequests)
		report := in.Founder.Report(rig.JSON{"title": "takenback", "audience": "public", "shareable": true})
		posts := []any{publish(in, rig.JSON{"reports": []string{report}}).post, publish(in, rig.JSON{}).post}
		in.Founder.Patch("/reports/"+report, rig.JSON{"shareable": false}).Expect(http.StatusOK)

		follower.status.Store(0)
		in.Restart()
		in.Advance(50 * time.Minute)
		assert.Equal(t, 6, follower.queue().Backlog, "a restart does not cut Retry-After short")

		in.Advance(11 * time.Minute)
		var boosted []any
		for _, activity := range follower.Received() {
			if id, linked := activity["object"].(string); linked {
				boosted = append(boosted, id)
			}
		}
		assert.Equal(t, posts, boosted)
		assert.NotContains(t, fmt.Sprint(follower.Received()), "takenback")
	})
}

func TestAnActivityInTheInboxEndsItsSendersRest(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	dead := newMoody(t, in, "")
	dead.status.Store(http.StatusBadGateway)
	publish(in, rig.JSON{})
	in.Advance(7 * day)
	in.Founder.Post("/peers/"+string(dead.queue().ID)+"/retry", nil).Expect(http.StatusNoContent)
	in.Settle()
	require.Equal(t, delivery.Resting, dead.queue().Health)

	dead.status.Store(0)
	dead.Send(in, "Like", in.URL)
	in.Settle()
	assert.Equal(t, []string{"Announce Create Note", "Announce"}, dead.got())
}
