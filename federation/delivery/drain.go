package delivery

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"time"

	"auditorium/federation/actors"
	"auditorium/federation/peers"
	"auditorium/internal/database"
	"auditorium/internal/markup"
	"auditorium/models"
)

const (
	day = 24 * time.Hour
	// The wait between attempts grows by half each time, from firstWait to longestWait.
	firstWait   = time.Second
	longestWait = 4 * time.Hour
	// refuseFor is how long one delivery that a peer keeps refusing can hold up those behind it.
	refuseFor = 3 * day
	// A peer that has failed for restAfter is tried only once in each restFor, or when it makes contact.
	restAfter = 7 * day
	restFor   = 7 * day
	// keepFor is how long a delivery can wait.
	keepFor = 30 * day
)

// drain sends a peer's deliveries until none is left or one must wait.
func (q *Queue) drain(ctx context.Context, job models.DrainPeer) error {
	next, err := q.advance(ctx, job.Lease, nil)
	for err == nil && next != nil {
		attempt := attempt{delivery: *next}
		attempt.sent, attempt.err = q.send(ctx, *next)
		next, err = q.advance(ctx, job.Lease, &attempt)
	}
	return err
}

type attempt struct {
	delivery models.Delivery
	sent     bool
	err      error
}

func (q *Queue) send(ctx context.Context, delivery models.Delivery) (sent bool, err error) {
	compose, known := q.composers[delivery.Kind]
	if !known {
		return false, fmt.Errorf("nothing composes %q", delivery.Kind)
	}
	activity, err := compose(ctx, delivery)
	if err != nil || activity == nil {
		return false, err
	}
	return true, q.client.Post(ctx, delivery.Inbox, activity)
}

// advance records an attempt and takes the next delivery. Without one, it gives up the lease in the same
// transaction, so a delivery that is enqueued meanwhile is either seen here or starts a new job.
func (q *Queue) advance(ctx context.Context, lease models.ID, last *attempt) (*models.Delivery, error) {
	return database.Change(ctx, q.db, func(tx *database.Tx) (*models.Delivery, error) {
		peer, err := database.One[models.Peer](tx.Where("lease = ?", lease))
		if models.IsKind(err, models.KindNotFound) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		peer.Lease, peer.DueAt, peer.AskedToWait = "", tx.Now, false
		if last != nil {
			if err := record(tx, &peer, *last); err != nil {
				return nil, err
			}
		}
		queued, err := database.All[models.Delivery](tx.Where("origin = ?", peer.Origin).Order("seq").Limit(1))
		if err != nil {
			return nil, err
		}
		if len(queued) == 0 || peer.DueAt.After(tx.Now) {
			return nil, tx.Save(&peer).Error
		}
		peer.Lease, peer.DueAt = lease, tx.Now.Add(leaseTerm)
		return &queued[0], tx.Save(&peer).Error
	})
}

func record(tx *database.Tx, peer *models.Peer, a attempt) error {
	status, answered := errors.AsType[*actors.StatusError](a.err)
	if a.err != nil {
		peer.LastError, peer.LastErrorAt = markup.Excerpt(a.err.Error(), 300), &tx.Now
	} else if a.sent {
		peer.DeliveredAt = &tx.Now
	}
	if !worthRetrying(a.err) {
		if a.sent {
			peer.Failures, peer.FailingSince = 0, nil
		}
		return tx.Delete(&a.delivery).Error
	}

	if peer.FailingSince == nil {
		peer.FailingSince = &tx.Now
	}
	peer.DueAt = tx.Now.Add(backOff(peer.Failures))
	peer.Failures++
	if resting(*peer, tx.Now) {
		peer.DueAt = tx.Now.Add(restFor)
	}
	switch {
	case !answered:
	case status.RetryAfter > 0:
		peer.DueAt, peer.AskedToWait = later(peer.DueAt, tx.Now.Add(status.RetryAfter)), true
	case status.Code != http.StatusInternalServerError && status.Code != http.StatusUnauthorized:
		// It is the server that is in trouble, and not this delivery.
	case a.delivery.RefusedAt == nil:
		return tx.Model(&a.delivery).Update("refused_at", tx.Now).Error
	case tx.Now.Sub(*a.delivery.RefusedAt) > refuseFor:
		return tx.Delete(&a.delivery).Error
	}
	return nil
}

// worthRetrying counts a 401, since the peer may have failed to fetch our key, and a server that the rules keep out,
// so that a withdrawal still reaches it if it is let back in.
func worthRetrying(err error) bool {
	status, answered := errors.AsType[*actors.StatusError](err)
	return err != nil && (!actors.Final(err) || errors.Is(err, peers.ErrNotAdmitted) || answered && status.Code == http.StatusUnauthorized)
}

func backOff(failures int) time.Duration {
	return time.Duration(min(float64(firstWait)*math.Pow(1.5, float64(failures)), float64(longestWait)))
}

func resting(peer models.Peer, now time.Time) bool {
	return peer.FailingSince != nil && now.Sub(*peer.FailingSince) >= restAfter
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
