package jobs_test

import (
	"context"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/jobs"
)

const patience = 45 * time.Second

type errand struct{ Name string }

func (errand) Kind() string { return "errand" }

// warnings is a log that tells when something is written to it.
type warnings chan struct{}

func (w warnings) Write(line []byte) (int, error) {
	select {
	case w <- struct{}{}:
	default:
	}
	return len(line), nil
}

type process struct {
	*jobs.Queue
	db     *database.DB
	warned warnings
	// done has the name of each errand that was run, and whether it was a suspect.
	done sync.Map
}

func open(t *testing.T, dialect database.Dialect, errands ...string) *process {
	p := &process{db: dbtest.Open(t, dialect), warned: make(warnings, 1)}
	var err error
	p.Queue, err = jobs.Open(t.Context(), p.db, slog.New(slog.NewTextHandler(p.warned, nil)), nil)
	require.NoError(t, err)
	t.Cleanup(p.Close)
	jobs.Handle(p.Queue, jobs.Records, func(ctx context.Context, e errand) error {
		p.done.Store(e.Name, jobs.Suspect(ctx))
		return nil
	})
	for _, name := range errands {
		require.NoError(t, p.db.Write(t.Context(), func(tx *database.Tx) error { return p.Enqueue(tx, errand{name}) }))
	}
	return p
}

func (p *process) run(t *testing.T) {
	var running sync.WaitGroup
	running.Go(func() { assert.NoError(t, p.Run(t.Context())) })
	t.Cleanup(running.Wait)
}

// finished waits until no job is left, and returns what was done.
func (p *process) finished(t *testing.T) map[any]any {
	require.Eventually(t, func() bool {
		pending, err := p.Pending(t.Context())
		return err == nil && pending == 0
	}, patience, 20*time.Millisecond)
	done := map[any]any{}
	for name, suspect := range p.done.Range {
		done[name] = suspect
	}
	return done
}

// cutOff leaves a job as the death of its process does.
func (p *process) cutOff(t *testing.T, id, attempt int, lane string) {
	by := `jsonb('["1"]')`
	if p.db.Dialect == database.Postgres {
		by = "'{1}'"
	}
	require.NoError(t, p.db.Write(t.Context(), func(tx *database.Tx) error {
		return tx.Exec("UPDATE river_job SET state = 'running', attempt = ?, queue = ?, attempted_by = "+by+" WHERE id = ?", attempt, lane, id).Error
	}))
}

func TestAJobThatKeepsKillingTheProcessIsSetAside(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		p := open(t, dialect, "twice", "three times", "often, among others", "four times alone", "five times alone")
		p.cutOff(t, 1, 2, "records")
		p.cutOff(t, 2, 3, "records")
		p.cutOff(t, 3, 9, "records")
		p.cutOff(t, 4, 7, "suspects")
		p.cutOff(t, 5, 8, "suspects")
		p.run(t)
		assert.Equal(t, map[any]any{"twice": false, "three times": true, "often, among others": true, "four times alone": true}, p.finished(t))
		aside, err := p.SetAside(t.Context())
		require.NoError(t, err)
		assert.Equal(t, []string{"errand"}, aside)

		released, err := p.Release(t.Context(), true)
		require.NoError(t, err)
		assert.Equal(t, 1, released)
		assert.Contains(t, p.finished(t), "five times alone")
	})
}

func TestTheQueueStartsAfterALongWrite(t *testing.T) {
	t.Parallel()
	p := open(t, database.SQLite, "first")
	p.run(t)
	// One of these always waits for the only connection, so one gets it as soon as River has started a lane. It keeps it until River gives up.
	ctx, enough := context.WithTimeout(t.Context(), patience)
	defer enough()
	var writers sync.WaitGroup
	for range 4 {
		writers.Go(func() {
			for ctx.Err() == nil {
				assert.NoError(t, p.db.Write(t.Context(), func(tx *database.Tx) error {
					time.Sleep(20 * time.Millisecond)
					started, err := database.Exists(tx.Table("river_queue"))
					if started {
						select {
						case <-p.warned:
							enough()
						case <-ctx.Done():
						}
					}
					return err
				}))
			}
		})
	}
	writers.Wait()
	require.ErrorIs(t, ctx.Err(), context.Canceled, "the write did not get in River's way")
	assert.Contains(t, p.finished(t), "first")
}
