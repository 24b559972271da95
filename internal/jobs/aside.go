package jobs

import (
	"context"
	"fmt"

	"auditorium/internal/database"
)

// Every job that is running when the process dies is cut off, and most of them are not the cause.
// So after suspectAfter such deaths a job runs apart from the other suspects, and only if it dies there too is it set aside.
const (
	suspectAfter  = 3
	setAsideAfter = 5
)

// resumption is the statement that deals with running jobs whose process has died. An attempt that left no error was cut off.
func resumption(dialect database.Dialect) string {
	failures, now, cast := "json_array_length(errors)", "datetime('now', 'subsec')", ""
	if dialect == database.Postgres {
		failures, now, cast = "cardinality(errors)", "now()", "::river_job_state"
	}
	deaths := "attempt - coalesce(" + failures + ", 0)"
	fatal := fmt.Sprintf("queue = '%s' AND %s >= %d", suspects, deaths, setAsideAfter)
	return fmt.Sprintf(`UPDATE river_job SET
		state = (CASE WHEN %[1]s THEN 'discarded' ELSE 'available' END)%[2]s,
		finalized_at = CASE WHEN %[1]s THEN %[3]s END,
		queue = CASE WHEN %[4]s >= %[5]d THEN '%[6]s' ELSE queue END
		WHERE state = 'running'`, fatal, cast, now, deaths, suspectAfter, suspects)
}

type laneKey struct{}

// Suspect reports whether the job that was given ctx may be what keeps killing the process.
func Suspect(ctx context.Context) bool { return ctx.Value(laneKey{}) == suspects }

// SetAside lists in order the kind of each job that kept killing the process, or failed on all of its attempts.
func (q *Queue) SetAside(ctx context.Context) ([]string, error) {
	return database.Column[string](q.db.Read(ctx).Table("river_job").Where("state = 'discarded'").Order("kind"), "kind")
}

// Release gives each job that was set aside one more attempt, or else drops it, and returns how many there were.
func (q *Queue) Release(ctx context.Context, retry bool) (int, error) {
	statement := "DELETE FROM river_job"
	if retry {
		statement = "UPDATE river_job SET state = 'available', finalized_at = NULL, max_attempts = attempt + 1"
	}
	return database.Change(ctx, q.db, func(tx *database.Tx) (int, error) {
		result := tx.Exec(statement + " WHERE state = 'discarded'")
		return int(result.RowsAffected), result.Error
	})
}
