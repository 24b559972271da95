package subscriptions

import (
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/federation/actors"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/models"
)

// The deliveries that ComposeRequest makes.
const (
	FollowRequest      models.DeliveryKind = "follow"
	FollowCancellation models.DeliveryKind = "undo_follow"
)

const (
	// CheckEvery is how long something that was lost on the way can stay lost.
	CheckEvery = 6 * time.Hour
	// PollEvery is how often a community that anyone may follow is read, while no answer from it has arrived.
	PollEvery = 5 * time.Minute
)

func (s *Service) send(tx *database.Tx, kind models.DeliveryKind, subscription models.Subscription) error {
	remote, err := actors.Known(tx, subscription.Actor)
	if err != nil {
		return err
	}
	return s.Queue.Enqueue(tx, models.Delivery{Inbox: remote.Inbox, Kind: kind, SubjectID: subscription.ID, Actor: remote.IRI})
}

// ComposeRequest makes a subscription's Follow, or the Undo of it.
func (s *Service) ComposeRequest(_ context.Context, d models.Delivery) (*vocab.Activity, error) {
	follow := &vocab.Activity{
		Addressing: vocab.Addressing{To: []string{d.Actor}}, ID: s.Local.ActivityIRI(d.SubjectID), Type: vocab.Follow,
		Actor: s.Local.IRI(models.CommunityActor), Object: vocab.Link(d.Actor), Published: d.CreatedAt,
	}
	if d.Kind == FollowRequest {
		return follow, nil
	}
	undo := *follow
	undo.ID, undo.Type, undo.Object, follow.Published = s.Local.ActivityIRI(d.ID), vocab.Undo, follow, time.Time{}
	return &undo, nil
}

// ReceiveAnswer takes an Accept or a Reject, if it is of the Follow that was sent to that very actor.
func (s *Service) ReceiveAnswer(ctx context.Context, from models.RemoteActor, answer *vocab.Activity) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		row, err := database.One[models.Subscription](tx.Where("actor = ? AND state <> ?", from.IRI, models.FollowEnded))
		if err != nil || answer.Object.IRI() != s.Local.ActivityIRI(row.ID) {
			return models.IfNotFound(err, nil)
		}
		if answer.Type == vocab.Reject {
			return tx.Model(&row).Update("state", models.FollowEnded).Error
		}
		if err := tx.Model(&row).Update("state", models.FollowActive).Error; err != nil {
			return err
		}
		return s.Jobs.Enqueue(tx, models.CatchUp{Subscription: row.ID})
	})
}

// Check makes good what may have been lost: it reads each subscription's catalogue again, and repeats each request that
// has had no answer. An instance that nobody can reach never gets one, and lives on what it reads here.
func (s *Service) Check(ctx context.Context) error {
	due := func(tx *database.Tx) *gorm.DB {
		return tx.Model(&models.Subscription{}).Where("state <> ?", models.FollowEnded).
			Where("checked_at <= ? OR checked_at <= ? AND state = ? AND actor IN (SELECT iri FROM remote_actors WHERE NOT by_approval)",
				tx.Now.Add(-CheckEvery), tx.Now.Add(-PollEvery), models.FollowPending)
	}
	if found, err := database.Exists(due(s.DB.Read(ctx))); err != nil || !found {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		rows, err := database.All[models.Subscription](due(tx))
		if err != nil {
			return err
		}
		for _, row := range rows {
			if err := s.check(tx, row); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Service) check(tx *database.Tx, row models.Subscription) error {
	if err := tx.Model(&row).Update("checked_at", tx.Now).Error; err != nil {
		return err
	}
	if err := s.Jobs.Enqueue(tx, models.CatchUp{Subscription: row.ID}); err != nil || row.State == models.FollowActive {
		return err
	}
	if queued, err := database.Exists(tx.Model(&models.Delivery{}).Where("subject_id = ?", row.ID)); err != nil || queued {
		return err
	}
	return s.send(tx, FollowRequest, row)
}
