package replies

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"

	"auditorium/federation/actors"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/models"
)

// A server may tell only its own followers of a deletion. So a reply is fetched again each day for a month, and then each week.
const (
	day = 24 * time.Hour
	// recheckBatch bounds the fetches that one sweep starts.
	recheckBatch = 500
)

func dueForRecheck(tx *database.Tx) *gorm.DB {
	return reviewable(tx).Where("outside_replies.moderation = ? AND coalesce(checked_at, created_at) <= ?", models.ModerationVisible, tx.Now.Add(-day)).
		Where("checked_at IS NULL OR checked_at <= ? OR created_at > ?", tx.Now.Add(-7*day), tx.Now.Add(-30*day))
}

// RecheckDue is the sweep that has the replies fetched again whose time has come.
func (s *Service) RecheckDue(ctx context.Context) error {
	if found, err := database.Exists(dueForRecheck(s.DB.Read(ctx))); err != nil || !found {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		due, err := database.Column[string](dueForRecheck(tx).Order("coalesce(checked_at, created_at)").Limit(recheckBatch), "iri")
		for i := 0; err == nil && i < len(due); i++ {
			err = s.Jobs.Enqueue(tx, models.RecheckReply{IRI: due[i]})
		}
		if err != nil {
			return err
		}
		return tx.Model(&models.OutsideReply{}).Where("iri IN ?", due).Update("checked_at", tx.Now).Error
	})
}

// Recheck does the job. A server that is away is asked again when the reply is next due.
func (s *Service) Recheck(ctx context.Context, job models.RecheckReply) error {
	if err := s.Reread(ctx, job.IRI); !errors.Is(err, actors.ErrUnreachable) {
		return err
	}
	return nil
}

// Reread brings a stored reply into line with what its server now serves: gone, edited, or back after a deletion.
func (s *Service) Reread(ctx context.Context, iri string) error {
	reply, err := database.One[models.OutsideReply](s.DB.Read(ctx).Where("iri = ?", iri))
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	note, err := actors.GetAs[*vocab.Note](ctx, s.Client, iri)
	if actors.Missing(err) {
		return s.DB.Write(ctx, func(tx *database.Tx) error { return s.drop(tx, reply) })
	}
	if err != nil || note.AttributedTo != reply.Actor {
		return actors.UnlessFinal(err)
	}
	fetched := clean(note)
	fetched.isEdit = true
	err = s.DB.Write(ctx, func(tx *database.Tx) error {
		now, err := database.One[models.OutsideReply](tx.Where("id = ?", reply.ID))
		switch {
		case err != nil:
			return models.IfNotFound(err, nil)
		case reply.Deleted && now.Moderation != models.ModerationPurged && isShowable(note):
			now.Deleted = false
			return errors.Join(actors.Unretire(tx, reply.Actor, iri), s.takeIn(tx, func(in *intake) error { return in.edit(now, fetched) }))
		}
		return s.store(tx, fetched)
	})
	if models.IsKind(err, models.KindRateLimited) {
		return nil
	}
	return err
}

func (s *Service) drop(tx *database.Tx, reply models.OutsideReply) error {
	return errors.Join(s.ReceiveDelete(tx, reply.Actor, reply.IRI), s.Responses.Retract(tx, reply.Actor, reply.IRI))
}

// RereadAll fetches each reply and response that is held of an actor.
func (s *Service) RereadAll(ctx context.Context, actor string) error {
	tx := s.DB.Read(ctx)
	held, err := database.Column[string](tx.Model(&models.OutsideReply{}).Where("actor = ? AND NOT deleted", actor), "iri")
	for i := 0; err == nil && i < len(held); i++ {
		err = s.Reread(ctx, held[i])
	}
	if err != nil {
		return err
	}
	sent, err := database.Column[string](tx.Model(&models.Response{}).Where("remote_actor = ? AND NOT withdrawn", actor), "remote_iri")
	for i := 0; err == nil && i < len(sent); i++ {
		if _, err = s.Client.Get(ctx, sent[i]); actors.Missing(err) {
			err = s.DB.Write(ctx, func(tx *database.Tx) error { return s.Responses.Retract(tx, actor, sent[i]) })
		}
		err = actors.UnlessFinal(err)
	}
	return err
}
