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

func TestABacklogIsSentInOrderAndWithoutWithdrawnWords(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		follower := newMoody(t, in, "3600")
		follower.status.Store(http.StatusTooManyRequests)
		report := in.Founder.Report(rig.JSON{"title": "takenback", "audience": "public", "shareable": true})
		posts := []any{publish(in, rig.JSON{"reports": []string{report}}).post}
		for range 9 {
			posts = append(posts, publish(in, rig.JSON{}).post)
		}
		in.Founder.Patch("/reports/"+report, rig.JSON{"shareable": false}).Expect(http.StatusOK)

		follower.status.Store(0)
		follower.Send(in, "Like", posts[0])
		in.Restart()
		in.Advance(50 * time.Minute)
		queue := follower.queue()
		assert.Equal(t, []any{delivery.Failing, 22}, []any{queue.Health, queue.Backlog}, "neither contact nor a restart cuts Retry-After short")
		assert.Contains(t, queue.LastError, "429")

		in.Advance(11 * time.Minute)
		var boosted []any
		for _, activity := range follower.Received() {
			if id, linked := activity["object"].(string); linked {
				boosted = append(boosted, id)
			}
		}
		assert.Equal(t, posts, boosted)
		assert.NotContains(t, fmt.Sprint(follower.Received()), "takenback")
		assert.Equal(t, []any{delivery.Working, 0}, []any{follower.queue().Health, follower.queue().Backlog})
	})
}

func TestAPeerThatHangsDelaysNoOther(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	slow, quick := newMoody(t, in, ""), newMoody(t, in, "")
	wake := make(chan struct{})
	slow.Handle("/inbox", func(w http.ResponseWriter, r *http.Request) {
		<-wake
		slow.Record(w, r)
	})
	for n := range 2 {
		rig.Publish(in.Founder.Describe(rig.JSON{}), in.Founder)
		rig.Eventually(t, "the quick peer's deliveries", func() bool { return len(quick.got()) == 2*(n+1) })
	}
	assert.Empty(t, slow.queue().LastError, "its first request is still open")
	close(wake)
	in.Settle()
	assert.Equal(t, quick.got(), slow.got())
}

func TestADeadPeerIsRetriedForDaysAndThenRested(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	dead, picky := newMoody(t, in, ""), newMoody(t, in, "")
	dead.status.Store(http.StatusBadGateway)
	picky.status.Store(http.StatusBadRequest)
	publish(in, rig.JSON{})
	assert.Equal(t, []any{delivery.Working, 0}, []any{picky.queue().Health, picky.queue().Backlog}, "a refusal is not retried, and is no sign of death")

	attempts := func() int { return count(dead.Asked(), "/inbox") }
	for range 7 {
		before := attempts()
		in.Advance(day)
		assert.Greater(t, attempts(), before)
	}
	require.Equal(t, delivery.Resting, dead.queue().Health)
	before := attempts()
	in.Advance(day)
	assert.Equal(t, before, attempts())

	retry := "/peers/" + string(dead.queue().ID) + "/retry"
	in.Member("bea").Post(retry, nil).Expect(http.StatusForbidden)
	in.Founder.Post(retry, nil).Expect(http.StatusNoContent)
	in.Settle()
	assert.Equal(t, before+1, attempts())

	dead.status.Store(0)
	dead.Send(in, "Like", in.URL)
	in.Settle()
	assert.Equal(t, []string{"Announce Create Note", "Announce"}, dead.got(), "contact ends the rest")

	in.Advance(31 * day)
	assert.Empty(t, rig.Items[delivery.PeerStatus](in.Founder.Get("/peers")), "idle peers are pruned")
}

func TestHeldDeliveriesWaitForTheOperator(t *testing.T) {
	t.Parallel()
	for send, want := range map[bool]int{true: 4, false: 2} {
		in := rig.Start(t, map[bool]database.Dialect{true: database.SQLite, false: database.Postgres}[send])
		follower := newMoody(t, in, "60")
		follower.status.Store(http.StatusServiceUnavailable)
		publish(in, rig.JSON{})
		require.NoError(t, in.DB.Write(t.Context(), delivery.Hold))
		follower.status.Store(0)
		publish(in, rig.JSON{})
		in.Advance(time.Hour)
		assert.Len(t, follower.got(), 2, "what is queued later goes out")

		released, err := database.Change(t.Context(), in.DB, func(tx *database.Tx) (int, error) { return delivery.Release(tx, send) })
		require.NoError(t, err)
		assert.Equal(t, 2, released)
		in.Advance(time.Second)
		assert.Len(t, follower.got(), want)
		assert.Zero(t, follower.queue().Backlog)
	}
}
