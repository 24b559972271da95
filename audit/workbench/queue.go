package workbench

import (
	"cmp"
	"context"
	"time"

	"auditorium/audit/backends/usage"
	"auditorium/internal/database"
	"auditorium/internal/sealing"
	"auditorium/models"
)

// lostAfter is how long past its back end's time limit an output can be running before its job is taken for lost,
// as it is after a restore from a backup.
const lostAfter = 2 * time.Minute

// fairOrder serves whoever has waited longest since their last output, so that a large run never holds up a small one.
const fairOrder = `(SELECT max(served.started_at) FROM outputs served
	WHERE served.owner_id = outputs.owner_id AND served.backend = outputs.backend) NULLS FIRST, created_at, position`

// Advance starts whatever can start. Starting and finishing runs keep the queue moving by themselves; this is for what
// changes around them, such as a back end that is resumed or an account that is erased.
func (s *Service) Advance(ctx context.Context) error {
	if due, err := s.due(s.DB.Read(ctx)); err != nil || len(due) == 0 {
		return err
	}
	return s.DB.Write(ctx, s.dispatch)
}

// dispatch gives a job to outputs until every back end is as busy as it may be. The queue is the outputs table itself,
// so it is shared by all processes and survives a restart.
func (s *Service) dispatch(tx *database.Tx) error {
	for {
		due, err := s.due(tx)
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

// due is the outputs that should be given a job now: at most one for each back end.
func (s *Service) due(tx *database.Tx) ([]models.ID, error) {
	pending := []models.OutputState{models.OutputQueued, models.OutputRunning}
	names, err := database.Column[string](tx.Model(&models.Output{}).Distinct().Where("state IN ?", pending), "backend")
	if err != nil {
		return nil, err
	}
	var due []models.ID
	for _, name := range names {
		next, err := s.next(tx, name)
		if err != nil {
			return nil, err
		}
		due = append(due, next...)
	}
	return due, nil
}

// next has one output or none. A back end that has been removed is still given jobs, which fail its outputs.
func (s *Service) next(tx *database.Tx, name string) ([]models.ID, error) {
	backend, found := s.Meter.Registry.Find(name)
	if state, err := usage.State(tx, name); err != nil || state.Paused && found {
		return nil, err
	}
	running, err := database.All[models.Output](tx.Select("id", "started_at").Where("state = ? AND backend = ?", models.OutputRunning, name))
	if err != nil {
		return nil, err
	}
	for _, output := range running {
		if tx.Now.Sub(*output.StartedAt) > backend.Timeout+lostAfter {
			return []models.ID{output.ID}, nil
		}
	}
	if len(running) >= max(backend.Concurrency, 1) {
		return nil, nil
	}
	queued := tx.Model(&models.Output{}).Where("state = ? AND backend = ?", models.OutputQueued, name)
	return database.Column[models.ID](queued.Order(fairOrder).Limit(1), "id")
}
