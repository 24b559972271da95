package moderation

import (
	"context"

	"gorm.io/gorm"

	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
)

// Purge destroys quarantined content for good. It takes a moderator other than the one who quarantined it.
func (s *Service) Purge(ctx context.Context, actor models.Actor, id models.ID) (Act, error) {
	if err := policies.RequireModerator(actor); err != nil {
		return Act{}, err
	}
	return s.changeAct(ctx, actor, id, func(tx *database.Tx, act *models.ModerationAct) error { return s.purge(tx, actor.ID, act) })
}

// PurgeAsOperator stands in for the second moderator.
func (s *Service) PurgeAsOperator(ctx context.Context, id models.ID) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		act, err := database.One[models.ModerationAct](tx.Where("id = ?", id))
		if err != nil {
			return err
		}
		return s.purge(tx, models.Operator, &act)
	})
}

// AwaitingPurge selects the quarantines that the actor could confirm.
func AwaitingPurge(tx *database.Tx, actor models.Actor) *gorm.DB {
	return inForce(tx, models.ActQuarantine).Where("moderator_id <> ?", actor.ID)
}

func mayPurge(by models.ID, act models.ModerationAct) bool {
	return act.Kind == models.ActQuarantine && act.State == models.ActInForce && act.ModeratorID != by
}

func (s *Service) purge(tx *database.Tx, by models.ID, act *models.ModerationAct) error {
	if !mayPurge(by, *act) {
		return models.Conflict(models.Msg("moderation.error.purge"))
	}
	if err := s.endByModerator(tx, act, models.ActPurged); err != nil {
		return err
	}
	targets, err := s.Kinds.WithTwins(tx, act.TargetRef)
	for i := 0; err == nil && i < len(targets); i++ {
		err = s.destroy(tx, targets[i])
	}
	if err != nil {
		return err
	}
	if err := s.Jobs.Enqueue(tx, models.ScrubRemnants{}); err != nil {
		return err
	}
	if err := notify.Send(tx, models.NoticePurged, models.ActPath(act.ID), act.MemberID); err != nil {
		return err
	}
	return recordAct(tx, models.EntryPurged, by, *act, ledger.Details{})
}

// destroy removes the target's files and words. Other servers were asked to delete their copies when it was quarantined.
func (s *Service) destroy(tx *database.Tx, target models.TargetRef) error {
	// A complaint may quote what it is about.
	if err := tx.Model(&models.Complaint{}).Where("target_id = ? AND answered", target.TargetID).Update("reason", "").Error; err != nil {
		return err
	}
	images, err := s.Kinds.Purge(tx, target)
	if err != nil || len(images) == 0 {
		return err
	}
	return s.Images.Discard(tx, images)
}
