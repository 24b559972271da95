package jobs

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"auditorium/internal/database"
)

// rescuer resumes the jobs of processes that died, within seconds; River itself waits an hour.
//
// One process serves a SQLite database, so whatever is running when it starts is orphaned. On PostgreSQL each
// process holds an advisory lock named by its id for as long as it lives, and a job is orphaned when that lock is free.
func (q *Queue) rescuer(ctx context.Context) (sweeps []sweep, release func(), err error) {
	resume := resumption(q.db.Dialect)
	if q.db.Dialect == database.SQLite {
		_, err := q.db.Writer().ExecContext(ctx, resume)
		return nil, func() {}, err
	}
	var conn *pgx.Conn
	release = func() { _ = conn.Close(context.WithoutCancel(ctx)) }
	holdLock := func(ctx context.Context) error {
		if conn != nil && conn.Ping(ctx) == nil {
			return nil
		}
		fresh, err := pgx.Connect(ctx, q.db.Location.URL)
		if err != nil {
			return err
		}
		conn = fresh
		_, err = conn.Exec(ctx, "SELECT pg_advisory_lock($1)", q.process)
		return err
	}
	rescue := func(ctx context.Context) error {
		if err := holdLock(ctx); err != nil {
			return err
		}
		_, err := q.db.Writer().ExecContext(ctx, resume+" AND pg_try_advisory_xact_lock(attempted_by[cardinality(attempted_by)]::bigint)")
		return err
	}
	return []sweep{{name: "resume orphaned jobs", interval: 2 * time.Second, run: rescue}}, release, holdLock(ctx)
}
