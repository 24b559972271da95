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
	tx := s.DB.Read(ctx)
	community, err := actors.Known(tx, job.Community)
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	held, err := database.Column[string](orphans(tx).Where("remote_actor = ?", job.Community), "remote_iri")
	for i := 0; err == nil && i < len(held); i++ {
		// Asked after as if said to be deleted, which fetches it whatever revision is held.
		err = s.heed(ctx, community, mention{iri: held[i], deleted: true})
	}
	if errors.Is(err, actors.ErrUnreachable) {
		return nil // The next sweep tries again.
	}
	return err
}
