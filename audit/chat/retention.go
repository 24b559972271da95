package chat

import (
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

// expiryBatch keeps each step short, since other writers wait for it.
const expiryBatch = 4

// Expire removes conversations and flags that have lain untouched for longer than the charter keeps private history.
// Of a flag that gives guidance, that one line stays, so that nobody's protection lapses unnoticed.
func (s *Service) Expire(ctx context.Context) error {
	tx := s.DB.Read(ctx)
	rules, err := s.Policy.Current(tx)
	if err != nil || rules.Content.HistoryRetention == 0 {
		return err
	}
	cutOff := tx.Now.Add(-time.Duration(rules.Content.HistoryRetention))
	conversations := func(tx *database.Tx) *gorm.DB {
		return tx.Model(&models.Conversation{}).Where("updated_at < ?", cutOff)
	}
	err = s.inBatches(ctx, conversations, func(tx *database.Tx, due []models.ID) error {
		return tx.Where("id IN ?", due).Delete(&models.Conversation{}).Error
	})
	if err != nil {
		return err
	}
	// Every change to a flag adds a revision, so one without any has been pared down already.
	flags := func(tx *database.Tx) *gorm.DB {
		return tx.Model(&models.TurnFlag{}).Where("conversation_id IS NULL AND updated_at < ?", cutOff).
			Where("EXISTS (SELECT 1 FROM turn_flag_revisions WHERE flag_id = turn_flags.id)")
	}
	return s.inBatches(ctx, flags, pareDown)
}

func pareDown(tx *database.Tx, flags []models.ID) error {
	if err := tx.Where("id IN ? AND NOT (steer AND avoid <> '')", flags).Delete(&models.TurnFlag{}).Error; err != nil {
		return err
	}
	if err := tx.Where("flag_id IN ?", flags).Delete(&models.TurnFlagRevision{}).Error; err != nil {
		return err
	}
	return tx.Model(&models.TurnFlag{}).Where("id IN ?", flags).UpdateColumn("reason", "").Error
}

// inBatches applies change, which must take its rows out of due, until none is left.
func (s *Service) inBatches(ctx context.Context, due func(*database.Tx) *gorm.DB, change func(*database.Tx, []models.ID) error) error {
	if some, err := database.Exists(due(s.DB.Read(ctx))); !some {
		return err
	}
	return s.DB.InBatches(ctx, func(tx *database.Tx) (bool, error) {
		ids, err := database.Column[models.ID](due(tx).Limit(expiryBatch), "id")
		if err != nil || len(ids) == 0 {
			return false, err
		}
		return true, change(tx, ids)
	})
}
