package jobs

import (
	"context"
	"fmt"

	"auditorium/internal/database"
)

// Every job that is running when the process dies is cut off, and most of them are not the cause.
// So after suspectAfter such deaths a job runs apart from the other suspects, and only if it keeps dying there is it set aside.
// A lower count sets innocent jobs aside when the process is killed again and again from outside.
const (
	suspectAfter  = 3
	setAsideAfter = 8
)

// jobSQL is what differs between River's two schemas: a job's count of errors, the time, and the cast to a state.
func jobSQL(dialect database.Dialect) (failures, now, cast string) {
	if dialect == database.Postgres {
		return "coalesce(cardinality(errors), 0)", "now()", "::river_job_state"
	}
	return "coalesce(json_array_length(errors), 0)", "datetime('now', 'subsec')", ""
}

// resumption is the statement that deals with running jobs whose process has died. An attempt that left no error was cut off.
func resumption(dialect database.Dialect) string {
	failures, now, cast := jobSQL(dialect)
	deaths := "attempt - " + failures
	fatal := fmt.Sprintf("queue = '%s' AND %s >= %d", suspects, deaths, setAsideAfter)
	return fmt.Sprintf(`UPDATE river_job SET
		state = (CASE WHEN %[1]s THEN 'discarded' ELSE 'available' END)%[2]s,
		finalized_at = CASE WHEN %[1]s THEN %[3]s END,
		queue = CASE WHEN %[4]s >= %[5]d THEN '%[6]s' ELSE queue END
		WHERE state = 'running'`, fatal, cast, now, deaths, suspectAfter, suspects)
}

// suspectKey holds the id of a job that runs among the suspects.
type suspectKey struct{}

// Suspect reports whether the job that was given ctx may be what keeps killing the process.
func Suspect(ctx context.Context) bool { return ctx.Value(suspectKey{}) != nil }

// Acquit forgets the deaths of the suspect that was given ctx.
func (q *Queue) Acquit(ctx context.Context) error {
	failures, _, _ := jobSQL(q.db.Dialect)
	return q.db.Write(ctx, func(tx *database.Tx) error {
		return tx.Exec("UPDATE river_job SET attempt = "+failures+" + 1 WHERE id = ?", ctx.Value(suspectKey{})).Error
	})
}

// try runs a suspect. River records ends in batches, so one that ended well would otherwise be blamed for a death that soon follows.
func (q *Queue) try(ctx context.Context, id int64, work func(context.Context) error) error {
	ctx = database.Urgent(context.WithValue(ctx, suspectKey{}, id)) // The longer it waits, the likelier that it is blamed by chance.
	if err := work(ctx); err != nil {
		return err
	}
	return q.Acquit(ctx)
}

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
