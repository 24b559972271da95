package delivery_test

import (
	"context"
	"net/http"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/federation/delivery"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func TestADeliveryThatKillsTheProcessHoldsUpNoOther(t *testing.T) {
	assert.Empty(t, heldIfItDiesAfter(t, 1), "two deaths may be chance")
	assert.Equal(t, []string{"fatal"}, heldIfItDiesAfter(t, 2))
}

func heldIfItDiesAfter(t *testing.T, deaths int) (heldAtDeath []string) {
	s, to := start(t, database.SQLite), newPeer(t)
	var once sync.Once
	s.Compose(func(ctx context.Context, _ models.Delivery) (*vocab.Activity, error) {
		once.Do(func() { // What is committed now is what a restart would find.
			heldAtDeath = Must(database.Column[string](s.DB.Read(ctx).Model(&models.Delivery{}).Where("held"), "object"))(t)
		})
		return nil, nil
	}, "fatal")
	s.Write(func(tx *database.Tx) error {
		inbox := to.url + "/inbox"
		assert.NoError(t, s.Enqueue(tx, models.Delivery{Inbox: inbox, Kind: word, Object: "before"},
			models.Delivery{Inbox: inbox, Kind: "fatal", Object: "fatal", Deaths: deaths}, models.Delivery{Inbox: inbox, Kind: word, Object: "after"}))
		return tx.Exec("UPDATE river_job SET queue = 'suspects'").Error
	})
	s.Settle()
	assert.Equal(t, []string{"before", "after"}, to.got())
	assert.Zero(t, Must(delivery.Held(s.DB.Read(t.Context())))(t))
	return heldAtDeath
}

func TestARefusalForGoodIsTrouble(t *testing.T) {
	s, strict, small := start(t, database.SQLite), newPeer(t), newPeer(t)
	s.send(strict, "taken")
	assert.Zero(t, Must(s.Troubled(t.Context()))(t))

	strict.refuse(http.StatusUnprocessableEntity, "")
	s.send(strict, "refused")
	assert.Equal(t, 1, Must(s.Troubled(t.Context()))(t))

	small.refuse(http.StatusRequestEntityTooLarge, "")
	s.send(small, "large")
	small.mend()
	s.send(small, "small")
	assert.Equal(t, 2, Must(s.Troubled(t.Context()))(t), "what was too large is still missing")
	s.wait(8 * day)
	assert.Zero(t, Must(s.Troubled(t.Context()))(t))
}
