package workbench

import (
	"context"

	"auditorium/internal/database"
	"auditorium/internal/sealing"
	"auditorium/models"
)

// borrow is the context in which a job can read its run, if the owner has the lock.
func (s *Service) borrow(ctx context.Context, job Generation) (context.Context, error) {
	tx := s.DB.Read(ctx)
	run, err := database.Only(database.Column[models.ID](job.claimed(tx), "run_id"))
	if err != nil {
		return ctx, err
	}
	return sealing.Borrow(tx.DB, run)
}

// abandon cancels an output whose run's key is gone, as it is after a restore. Its owner can run it again.
func (s *Service) abandon(ctx context.Context, job Generation) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if err := job.claimed(tx).Update("state", models.OutputCancelled).Error; err != nil {
			return err
		}
		return s.dispatch(tx)
	})
}
