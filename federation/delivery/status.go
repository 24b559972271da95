package delivery

import (
	"context"
	"errors"
	"time"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Health is how deliveries to a peer are going.
type Health string

// The states of health.
const (
	Working Health = "working"
	Failing Health = "failing"
	Resting Health = "resting"
	// Blocked is a server that the rules keep out. It is sent only removals.
	Blocked Health = "blocked"
)

// PeerStatus is what moderators see of one peer's queue.
type PeerStatus struct {
	ID            models.ID  `json:"id"`
	Origin        string     `json:"origin"`
	Health        Health     `json:"health" enum:"working,failing,resting,blocked"`
	Backlog       int        `json:"backlog" doc:"How many activities wait to be sent."`
	DeliveredAt   *time.Time `json:"delivered_at,omitempty" doc:"When it last took one."`
	LastError     string     `json:"last_error,omitempty"`
	LastErrorAt   *time.Time `json:"last_error_at,omitempty"`
	NextAttemptAt *time.Time `json:"next_attempt_at,omitempty"`
}

// Peers lists the servers that deliveries go to, or only those with a backlog.
func (q *Queue) Peers(ctx context.Context, actor models.Actor, backlogged bool, paging models.Paging) (models.Page[PeerStatus], error) {
	if err := policies.RequireModerator(actor); err != nil {
		return models.Page[PeerStatus]{}, err
	}
	tx := q.db.Read(ctx)
	query := tx.Model(&models.Peer{})
	if backlogged {
		query = query.Where("origin IN (SELECT origin FROM deliveries WHERE NOT held)")
	}
	order := database.Order[models.Peer]{Table: "peers", Key: func(p models.Peer) (time.Time, models.ID) { return p.CreatedAt, p.ID }}
	return database.List(query, order, paging, func(peers []models.Peer) ([]PeerStatus, error) {
		origins := lists.Map(peers, func(p models.Peer) string { return p.Origin })
		backlogs, err := database.CountBy[string](tx.Model(&models.Delivery{}).Where("origin IN ? AND NOT held", origins), "origin")
		if err != nil {
			return nil, err
		}
		views := lists.Map(peers, func(p models.Peer) PeerStatus { return status(p, backlogs[p.Origin], tx.Now) })
		for i, view := range views {
			if err := q.client.Local.Policy.AdmitPeer(tx, view.Origin); errors.Is(err, policies.ErrNotAdmitted) {
				views[i].Health = Blocked
			} else if err != nil {
				return nil, err
			}
		}
		return views, nil
	})
}

func status(peer models.Peer, backlog int, now time.Time) PeerStatus {
	view := PeerStatus{
		ID: peer.ID, Origin: peer.Origin, Health: Working, Backlog: backlog,
		DeliveredAt: peer.DeliveredAt, LastError: peer.LastError, LastErrorAt: peer.LastErrorAt,
	}
	if resting(peer, now) {
		view.Health = Resting
	} else if peer.FailingSince != nil {
		view.Health = Failing
	}
	if backlog > 0 && peer.Lease == "" {
		view.NextAttemptAt = &peer.DueAt
	}
	return view
}

// Retry tries a peer now, however long it was to be left alone.
func (q *Queue) Retry(ctx context.Context, actor models.Actor, id models.ID) error {
	if err := policies.RequireModerator(actor); err != nil {
		return err
	}
	return q.db.Write(ctx, func(tx *database.Tx) error {
		peer, err := database.One[models.Peer](tx.Where("id = ?", id))
		if err != nil || peer.Lease != "" {
			return err
		}
		peer.DueAt, peer.Failures, peer.AskedToWait = tx.Now, 0, false
		if err := tx.Save(&peer).Error; err != nil {
			return err
		}
		return q.startDue(tx)
	})
}

// Backlog counts the activities that wait to be sent to anyone.
func (q *Queue) Backlog(ctx context.Context) (int, error) {
	return database.Count(q.db.Read(ctx).Model(&models.Delivery{}))
}

// Troubled counts the servers for which, in the past week, an activity could not be composed or was too large,
// or that refused all that they were last sent. Every server refuses some forms, so a refusal beside a success is none.
func (q *Queue) Troubled(ctx context.Context) (int, error) {
	tx := q.db.Read(ctx)
	return database.Count(tx.Model(&models.Peer{}).Where("last_error_at > ?", tx.Now.Add(-7*day)).Where(
		"last_error LIKE '413 %' OR (delivered_at IS NULL OR delivered_at < last_error_at) AND (failing_since IS NULL OR last_error LIKE ?)", notComposed+"%"))
}
