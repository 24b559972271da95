package subscriptions

import (
	"context"
	"errors"

	"gorm.io/gorm"

	"auditorium/federation/actors"
	"auditorium/internal/database"
	"auditorium/models"
)

// orphans selects the received findings whose community is no longer followed. Nothing may be sent about them any
// more, so they are asked after: otherwise a report would stay here when its author has withdrawn it.
func orphans(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.Finding{}).Where("remote_actor <> '' AND withdrawn_at IS NULL").
		Where("remote_actor NOT IN (SELECT actor FROM subscriptions WHERE state <> ?)", models.FollowEnded)
}

// CheckOrphans is the sweep that has each such community's findings read again.
func (s *Receiver) CheckOrphans(ctx context.Context) error {
	communities, err := database.Column[string](orphans(s.DB.Read(ctx)).Distinct(), "remote_actor")
	if err != nil || len(communities) == 0 {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		for _, community := range communities {
			if err := s.Jobs.Enqueue(tx, models.Reread{Community: community}); err != nil {
				return err
			}
		}
		return nil
	})
}

// Reread fetches what is held of a community that is no longer followed, and nothing new.
func (s *Receiver) Reread(ctx context.Context, job models.Reread) error {
	if err := s.RereadAll(ctx, job.Community); !errors.Is(err, actors.ErrUnreachable) {
		return err
	}
	return nil // The next sweep tries again.
}

// RereadAll fetches each finding that is held of an actor.
func (s *Receiver) RereadAll(ctx context.Context, actor string) error {
	tx := s.DB.Read(ctx)
	community, err := actors.Known(tx, actor)
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	held, err := database.Column[string](heldOf(tx, actor), "remote_iri")
	for i := 0; err == nil && i < len(held); i++ {
		// Asked after as if said to be deleted, which fetches it whatever revision is held.
		err = s.heed(ctx, community, mention{iri: held[i], deleted: true})
	}
	return err
}

func heldOf(tx *database.Tx, actor string) *gorm.DB {
	return tx.Model(&models.Finding{}).Where("remote_actor = ? AND withdrawn_at IS NULL", actor)
}

// Resume asks for what a block of an actor held up: its new findings, and the copies of its images.
func (s *Receiver) Resume(tx *database.Tx, actor string) error {
	illustrated, err := database.Column[models.ID](heldOf(tx, actor).Where("id IN (SELECT finding_id FROM remote_pictures)"), "id")
	for i := 0; err == nil && i < len(illustrated); i++ {
		err = s.Jobs.Enqueue(tx, models.CopyPictures{Finding: illustrated[i]})
	}
	if err != nil {
		return err
	}
	subscription, err := database.One[models.Subscription](tx.Where("actor = ?", actor))
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	return s.Jobs.Enqueue(tx, models.CatchUp{Subscription: subscription.ID})
}
