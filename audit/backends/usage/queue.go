package usage

import (
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

const (
	// lostAfter is how long past its back end's time limit a call can be running before its job is taken for lost,
	// as it is after a restore from a backup.
	lostAfter = 2 * time.Minute
	// watchInterval is how soon a call to a back end stops once it is cancelled, in whichever process.
	watchInterval = 500 * time.Millisecond
)

// Queue is a table whose rows wait for the back ends. All processes share it, and it survives a restart.
type Queue string

// The queues. They share each back end's concurrency, and a study waits while a member's own run does.
const (
	RunQueue   Queue = "outputs"
	StudyQueue Queue = "study_replies"
)

// order serves whoever has waited longest since their last output, so that a large run never holds up a small one.
// Studies are served in step with each other.
func (q Queue) order() string {
	if q == StudyQueue {
		return "position"
	}
	return `(SELECT max(served.started_at) FROM outputs served
	WHERE served.owner_id = outputs.owner_id AND served.backend = outputs.backend) NULLS FIRST, created_at, position`
}

func (q Queue) rows(tx *database.Tx, backend string, state models.OutputState) *gorm.DB {
	return tx.Table(string(q)).Where("state = ? AND backend = ?", state, backend)
}

// Due is the rows of a queue that should be given a job now: at most one for each back end.
func (m *Meter) Due(tx *database.Tx, queue Queue) ([]models.ID, error) {
	pending := []models.OutputState{models.OutputQueued, models.OutputRunning}
	names, err := database.Column[string](tx.Table(string(queue)).Distinct().Where("state IN ?", pending), "backend")
	if err != nil {
		return nil, err
	}
	var due []models.ID
	for _, name := range names {
		next, err := m.next(tx, queue, name)
		if err != nil {
			return nil, err
		}
		due = append(due, next...)
	}
	return due, nil
}

// next has one row or none. A back end that has been removed is still given jobs, which fail its rows.
func (m *Meter) next(tx *database.Tx, queue Queue, name string) ([]models.ID, error) {
	backend, found := m.Registry.Find(name)
	if state, err := State(tx, name); err != nil || state.Paused && found {
		return nil, err
	}
	lost := queue.rows(tx, name, models.OutputRunning).Where("started_at < ?", tx.Now.Add(-backend.Timeout-lostAfter))
	if ids, err := database.Column[models.ID](lost.Limit(1), "id"); err != nil || len(ids) > 0 {
		return ids, err
	}
	ahead := []*gorm.DB{RunQueue.rows(tx, name, models.OutputRunning), StudyQueue.rows(tx, name, models.OutputRunning)}
	if queue == StudyQueue {
		ahead = append(ahead, RunQueue.rows(tx, name, models.OutputQueued))
	}
	room := max(backend.Concurrency, 1)
	for _, rows := range ahead {
		count, err := database.Count(rows)
		if room -= count; err != nil || room <= 0 {
			return nil, err
		}
	}
	return database.Column[models.ID](queue.rows(tx, name, models.OutputQueued).Order(queue.order()).Limit(1), "id")
}

// WhileClaimed is a context for a call to a back end, which ends soon after the query stops finding its row.
func (m *Meter) WhileClaimed(ctx context.Context, claimed func(*database.Tx) *gorm.DB) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(watchInterval):
			}
			if wanted, err := database.Exists(claimed(m.DB.Read(ctx))); err == nil && !wanted {
				cancel()
			}
		}
	}()
	return ctx, cancel
}
