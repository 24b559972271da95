package delivery_test

import (
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/federation/delivery"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

const day = 24 * time.Hour

func (s *scene) wait(d time.Duration) {
	s.t.Helper()
	s.Advance(d)
	s.Settle()
}

func (s *scene) hear(from *peer) {
	s.t.Helper()
	require.NoError(s.t, s.Heard(s.t.Context(), models.RemoteActor{SharedInbox: from.url + "/inbox"}))
	s.Settle()
}

func TestABacklogWaitsAsAskedAndIsComposedWhenItIsSent(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s, busy := start(t, dialect), newPeer(t)
		busy.refuse(http.StatusTooManyRequests, "3600")
		words := make([]string, 22) // More than one round.
		for i := range words {
			words[i] = strconv.Itoa(i)
		}
		s.send(busy, words...)
		s.withdrawn.Store(words[0], true)

		busy.mend()
		s.hear(busy)
		s.wait(50 * time.Minute)
		status := s.status(busy)
		assert.Equal(t, []any{delivery.Failing, 22}, []any{status.Health, status.Backlog}, "contact does not cut Retry-After short")
		assert.Contains(t, status.LastError, "429")

		s.wait(11 * time.Minute)
		assert.Equal(t, words[1:], busy.got())
		assert.Equal(t, []any{delivery.Working, 0}, []any{s.status(busy).Health, s.status(busy).Backlog})
	})
}

func TestAPeerThatHangsDelaysNoOther(t *testing.T) {
	s, slow, quick := start(t, database.SQLite), newPeer(t), newPeer(t)
	func() {
		slow.gate.Lock()
		defer slow.gate.Unlock()
		for n, text := range []string{"first", "second"} {
			// In one transaction, so that one job has both peers.
			s.Write(func(tx *database.Tx) error {
				return s.Enqueue(tx, models.Delivery{Inbox: slow.url, Kind: word, Object: text}, models.Delivery{Inbox: quick.url, Kind: word, Object: text})
			})
			require.Eventually(t, func() bool { return len(quick.got()) == n+1 }, 45*time.Second, 10*time.Millisecond)
		}
		assert.Empty(t, s.status(slow).LastError, "its first request is still open")
	}()
	s.Settle()
	assert.Equal(t, quick.got(), slow.got())
}

func TestADeadPeerIsRetriedForDaysAndThenRested(t *testing.T) {
	s, dead, picky := start(t, database.SQLite), newPeer(t), newPeer(t)
	dead.refuse(http.StatusBadGateway, "")
	picky.refuse(http.StatusBadRequest, "")
	s.send(dead, "first", "second")
	s.send(picky, "first", "second")
	assert.Equal(t, []any{delivery.Working, 0}, []any{s.status(picky).Health, s.status(picky).Backlog}, "a refusal is not retried, and is no sign of death")

	for range 7 {
		before := dead.tried()
		s.wait(day)
		assert.Greater(t, dead.tried(), before)
	}
	require.Equal(t, delivery.Resting, s.status(dead).Health)
	before := dead.tried()
	s.wait(day)
	assert.Equal(t, before, dead.tried())

	Refused(t, s.Retry(t.Context(), s.Member("bea").Actor(), s.status(dead).ID), models.KindForbidden)
	require.NoError(t, s.Retry(t.Context(), s.Founder.Actor(), s.status(dead).ID))
	s.Settle()
	assert.Equal(t, before+1, dead.tried())

	dead.mend()
	s.hear(dead)
	assert.Equal(t, []string{"first", "second"}, dead.got(), "contact ends the rest")

	s.wait(31 * day)
	assert.Empty(t, s.peers(), "idle peers are pruned")
}

func TestHeldDeliveriesWaitForTheOperator(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s := start(t, dialect)
		for send, want := range map[bool][]string{true: {"later", "held", "too"}, false: {"later"}} {
			follower := newPeer(t)
			follower.refuse(http.StatusServiceUnavailable, "60")
			s.send(follower, "held", "too")
			s.Write(delivery.Hold)
			follower.mend()
			s.send(follower, "later")
			s.wait(time.Hour)
			assert.Equal(t, []string{"later"}, follower.got(), "what is queued later goes out")

			released, err := database.Change(t.Context(), s.DB, func(tx *database.Tx) (int, error) { return delivery.Release(tx, send) })
			require.NoError(t, err)
			assert.Equal(t, 2, released)
			s.wait(time.Second)
			assert.Equal(t, want, follower.got())
			assert.Zero(t, s.status(follower).Backlog)
		}
	})
}
