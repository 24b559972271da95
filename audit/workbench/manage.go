package workbench

import (
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/audit/images"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Cancel stops what is still to come of a run, and keeps what has come.
func (s *Service) Cancel(ctx context.Context, actor models.Actor, id models.ID) (Run, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Run, error) {
		pending := ownOutputs(tx, actor).Where("run_id = ? AND state IN ?", id, []models.OutputState{models.OutputQueued, models.OutputRunning})
		if err := pending.Update("state", models.OutputCancelled).Error; err != nil {
			return Run{}, err
		}
		if err := s.dispatch(tx); err != nil {
			return Run{}, err
		}
		return s.Find(tx, actor, id)
	})
}

// Delete destroys one of the actor's runs, with those of its images that no report, draft or example holds.
func (s *Service) Delete(ctx context.Context, actor models.Actor, id models.ID) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if err := database.Affected(policies.Runs(tx, actor).Where("id = ?", id).Delete(&models.Run{})); err != nil {
			return err
		}
		return s.tidy(tx)
	})
}

// DeleteAll is Delete for the actor's whole history.
func (s *Service) DeleteAll(ctx context.Context, actor models.Actor) error {
	if err := policies.RequireAccount(actor); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if err := policies.Runs(tx, actor).Delete(&models.Run{}).Error; err != nil {
			return err
		}
		return s.tidy(tx)
	})
}

// Expire deletes runs that are older than the charter keeps private history.
func (s *Service) Expire(ctx context.Context) error {
	tx := s.DB.Read(ctx)
	rules, err := s.Policy.Current(tx)
	if err != nil || rules.Content.HistoryRetention == 0 {
		return err
	}
	expired, err := s.DB.DeleteAll(ctx, "runs", 2, "created_at < ?", tx.Now.Add(-time.Duration(rules.Content.HistoryRetention)))
	if err != nil || !expired {
		return err
	}
	return s.DB.Write(ctx, s.tidy)
}

// Mark is a member's private flag on one output.
type Mark struct {
	Flagged bool `json:"flagged"`
}

// Flag marks or unmarks one of the actor's outputs.
func (s *Service) Flag(ctx context.Context, actor models.Actor, output models.ID, mark Mark) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		return database.Affected(ownOutputs(tx, actor).Where("id = ?", output).Update("flagged", mark.Flagged))
	})
}

// RemoveOutput deletes one of the actor's outputs.
func (s *Service) RemoveOutput(ctx context.Context, actor models.Actor, output models.ID) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if err := database.Affected(ownOutputs(tx, actor).Where("id = ?", output).Delete(&models.Output{})); err != nil {
			return err
		}
		return s.tidy(tx)
	})
}

// tidy follows a deletion, which may have left images unused and a back end idle.
func (s *Service) tidy(tx *database.Tx) error {
	if err := s.Jobs.Enqueue(tx, images.Collection{}); err != nil {
		return err
	}
	return s.dispatch(tx)
}

func ownOutputs(tx *database.Tx, actor models.Actor) *gorm.DB {
	return tx.Model(&models.Output{}).Where("owner_id = ?", actor.ID)
}
