package workbench

import (
	"cmp"
	"context"

	"auditorium/audit/backends/usage"
	"auditorium/internal/database"
	"auditorium/internal/sealing"
	"auditorium/models"
)

// Advance starts whatever can start. Starting and finishing runs keep the queue moving by themselves; this is for what
// changes around them, such as a back end that is resumed or an account that is erased.
func (s *Service) Advance(ctx context.Context) error {
	if due, err := s.Meter.Due(s.DB.Read(ctx), usage.RunQueue); err != nil || len(due) == 0 {
		return err
	}
	return s.DB.Write(ctx, s.dispatch)
}

// dispatch gives a job to outputs until every back end is as busy as it may be. The queue is the outputs table itself,
// so it is shared by all processes and survives a restart.
func (s *Service) dispatch(tx *database.Tx) error {
	for {
		due, err := s.Meter.Due(tx, usage.RunQueue)
		if err != nil || len(due) == 0 {
			return cmp.Or(err, sealing.Reclaim(tx.DB))
		}
		for _, id := range due {
			job := Generation{Output: id, Claim: models.NewID()}
			started := models.Output{State: models.OutputRunning, Claim: job.Claim, StartedAt: &tx.Now}
			if err := tx.Where("id = ?", id).Updates(started).Error; err != nil {
				return err
			}
			if err := s.Jobs.Enqueue(tx, job); err != nil {
				return err
			}
		}
	}
}
