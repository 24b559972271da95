package delivery

import (
	"errors"
	"math"
	"net/http"
	"time"

	"auditorium/federation/actors"
	"auditorium/internal/database"
	"auditorium/internal/markup"
	"auditorium/models"
	"auditorium/policies"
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

const maxErrorLength = 300

// judge notes an attempt on its peer, and reports whether the delivery is done with, one way or the other.
func judge(tx *database.Tx, peer *models.Peer, a attempt) (done bool, err error) {
	if a.err != nil {
		peer.LastError, peer.LastErrorAt = markup.Excerpt(a.err.Error(), maxErrorLength), &tx.Now
	} else if a.sent {
		peer.DeliveredAt = &tx.Now
	}
	if !worthRetrying(a.err) {
		if a.sent {
			peer.Failures, peer.FailingSince = 0, nil
		}
		return true, nil
	}

	if peer.FailingSince == nil {
		peer.FailingSince = &tx.Now
	}
	peer.DueAt = tx.Now.Add(backOff(peer.Failures))
	peer.Failures++
	if resting(*peer, tx.Now) {
		peer.DueAt = tx.Now.Add(restFor)
	}
	switch status, answered := errors.AsType[*actors.StatusError](a.err); {
	case !answered:
	case status.RetryAfter > 0:
		peer.DueAt, peer.AskedToWait = later(peer.DueAt, tx.Now.Add(status.RetryAfter)), true
	case status.Code != http.StatusInternalServerError && status.Code != http.StatusUnauthorized:
		// It is the server that is in trouble, and not this delivery.
	case a.delivery.RefusedAt == nil:
		return false, tx.Model(&a.delivery).Update("refused_at", tx.Now).Error
	default:
		return tx.Now.Sub(*a.delivery.RefusedAt) > refuseFor, nil
	}
	return false, nil
}

// worthRetrying counts a 401, since the peer may have failed to fetch our key, and federation being off,
// so that a withdrawal still goes out if it is turned on again.
func worthRetrying(err error) bool {
	status, answered := errors.AsType[*actors.StatusError](err)
	return err != nil && (!actors.Final(err) || errors.Is(err, policies.ErrNotAdmitted) || answered && status.Code == http.StatusUnauthorized)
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
