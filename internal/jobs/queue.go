// Package jobs runs work in the background. It is the only package that knows River.
//
// A job is committed with the data that calls for it, carries ids and never text, and runs at least once.
// What depends on the time is not a job but a sweep, which looks at the records for whatever is due.
package jobs

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"strconv"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

// Args are a job's arguments.
type Args interface{ Kind() string }

// Lane keeps slow jobs of one sort from holding up the rest.
type Lane string

// The lanes.
const (
	// Records is for jobs that only touch the database.
	Records Lane = "records"
	// Network is for jobs that wait on other servers.
	Network Lane = "network"
	// Long is for jobs that take minutes, such as model runs and imports.
	Long Lane = "long"
	// suspects is for jobs that keep being cut off by the death of the process. They run one at a time, to tell which is the cause.
	suspects Lane = "suspects"
)

const stopGrace = 5 * time.Second

// Toucher marks the records that a public change may have altered, in the transaction that makes the change.
type Toucher func(*database.Tx, models.PublicChange) error

// Queue holds the instance's handlers and sweeps. Add them all before Run.
type Queue struct {
	touch    Toucher
	db       *database.DB
	log      *slog.Logger
	client   *river.Client[*sql.Tx]
	workers  *river.Workers
	lanes    map[string]Lane
	sweeps   []sweep
	listener *pgxpool.Pool
	// process names this process in the jobs that it takes.
	process int64
}

// Open prepares River's tables. Jobs can then be enqueued, whether or not this process runs any.
func Open(ctx context.Context, db *database.DB, log *slog.Logger, touch Toucher) (*Queue, error) {
	q := &Queue{touch: touch, db: db, log: log, workers: river.NewWorkers(), lanes: map[string]Lane{}, process: 1<<32 + rand.Int64N(1<<62)}
	if err := q.connect(ctx); err != nil {
		q.Close()
		return nil, fmt.Errorf("open the job queue: %w", err)
	}
	return q, nil
}

func (q *Queue) connect(ctx context.Context) (err error) {
	var driver riverdriver.Driver[*sql.Tx] = riversqlite.New(q.db.Writer())
	if q.db.Dialect == database.Postgres {
		if q.listener, err = pgxpool.New(ctx, q.db.Location.URL); err != nil {
			return err
		}
		driver = riverdatabasesql.NewWithPgxListener(q.db.Writer(), q.listener)
	}
	quiet := slog.New(warningsOnly{q.log.Handler()})
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: quiet})
	if err != nil {
		return err
	}
	err = q.db.WhileMigrating(ctx, func() error {
		_, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
		return err
	})
	if err != nil {
		return err
	}
	q.client, err = river.NewClient(driver, &river.Config{
		ID:      strconv.FormatInt(q.process, 10),
		Logger:  quiet,
		Workers: q.workers,
		Queues: map[string]river.QueueConfig{
			string(Records): {MaxWorkers: 2}, string(Network): {MaxWorkers: 256}, string(Long): {MaxWorkers: 32}, string(suspects): {MaxWorkers: 1},
		},
		FetchCooldown:               5 * time.Millisecond,
		JobTimeout:                  30 * time.Minute,
		SoftStopTimeout:             stopGrace,
		CompletedJobRetentionPeriod: time.Minute,
		DiscardedJobRetentionPeriod: -1, // They wait for the operator.
	})
	return err
}

// Close releases what Open took.
func (q *Queue) Close() {
	if q.listener != nil {
		q.listener.Close()
	}
}

// Handle sets what does jobs of one kind. A job that fails is tried again later, so work must be safe to repeat.
func Handle[A Args](q *Queue, lane Lane, work func(ctx context.Context, args A) error) {
	var args A
	q.lanes[args.Kind()] = lane
	river.AddWorker(q.workers, river.WorkFunc(func(ctx context.Context, job *river.Job[A]) (err error) {
		if Lane(job.Queue) == suspects {
			err = q.try(ctx, job.ID, func(ctx context.Context) error { return work(ctx, job.Args) })
		} else {
			err = work(ctx, job.Args)
		}
		if err != nil && ctx.Err() == nil {
			q.log.ErrorContext(ctx, "job failed", "kind", job.Kind, "attempt", job.Attempt, "error", err)
		}
		return err
	}))
}

// Enqueue adds a job that exists only if tx commits.
func (q *Queue) Enqueue(tx *database.Tx, args Args) error {
	sqlTx, ok := tx.Statement.ConnPool.(*sql.Tx)
	if !ok {
		return errors.New("a job must be enqueued in a writing transaction")
	}
	_, err := q.client.InsertTx(tx.Context(), sqlTx, args, &river.InsertOpts{Queue: string(q.lanes[args.Kind()])})
	return err
}

// PublicChanged must be called by every transaction that changes what outsiders see.
// It outdates cached pages at once, and has the findings that are affected announced again.
func (q *Queue) PublicChanged(tx *database.Tx, change models.PublicChange) error {
	if err := q.Enqueue(tx, change); err != nil {
		return err
	}
	// From here to their commits, keyed writes wait for one another.
	if err := OutdateCaches(tx); err != nil {
		return err
	}
	return q.touch(tx, change)
}

// OutdateCaches is PublicChanged for a change that alters no local finding.
func OutdateCaches(tx *database.Tx) error {
	return database.UpdateInstance(tx, "public_version", gorm.Expr("public_version + 1"))
}

// Pending counts the jobs that are waiting or running.
func (q *Queue) Pending(ctx context.Context) (int, error) {
	return database.Count(q.db.Read(ctx).Table("river_job").Where("state IN ('available', 'running', 'retryable')"))
}

// Run does jobs and sweeps until ctx ends, and then gives running jobs a few seconds to finish.
func (q *Queue) Run(ctx context.Context) error {
	rescue, release, err := q.rescuer(ctx)
	if err != nil {
		return err
	}
	defer release()
	if err := q.start(ctx); err != nil {
		return err
	}
	var sweepers sync.WaitGroup
	for _, s := range append(rescue, q.sweeps...) {
		sweepers.Go(func() { q.repeat(ctx, s) })
	}
	<-q.client.Stopped()
	sweepers.Wait()
	return nil
}

// start tries until ctx ends, since River gives up when a long write keeps it waiting for ten seconds.
func (q *Queue) start(ctx context.Context) error {
	for {
		err := q.client.Start(ctx)
		if err == nil || ctx.Err() != nil {
			return err
		}
		q.log.WarnContext(ctx, "the job queue has not started yet", "error", err)
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Second):
		}
	}
}

// warningsOnly drops River's routine chatter.
type warningsOnly struct{ slog.Handler }

func (warningsOnly) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }
