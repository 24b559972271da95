package database

import (
	"context"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"auditorium/internal/memory"
)

// turnLength is how long a long task keeps the write lock before it lets others have it.
const turnLength = 20 * time.Millisecond

// InBatches repeats a short step until it reports that nothing is left, committing every few milliseconds so that other
// writers get their turn. A crash keeps what was committed, so the step must find for itself what remains to be done.
func (db *DB) InBatches(ctx context.Context, step func(tx *Tx) (more bool, err error)) error {
	for more := true; more; {
		err := db.Write(Bulk(ctx), func(tx *Tx) (err error) {
			for start := time.Now(); err == nil && more && time.Since(start) < turnLength; {
				more, err = step(tx)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// DeleteSome deletes up to limit of a table's rows that meet a condition, and reports whether there may be more.
func DeleteSome(tx *Tx, table string, limit int, condition string, values ...any) (more bool, err error) {
	return changeSome(tx, "DELETE FROM "+table, table, limit, gorm.Expr(condition, values...))
}

// UpdateSome is DeleteSome for an assignment, after which the rows must no longer meet the condition.
func UpdateSome(tx *Tx, table, assignment string, limit int, condition string, values ...any) (more bool, err error) {
	return changeSome(tx, "UPDATE "+table+" SET "+assignment, table, limit, gorm.Expr(condition, values...))
}

func changeSome(tx *Tx, statement, table string, limit int, condition clause.Expr) (more bool, err error) {
	place := "rowid"
	if tx.Dialect == Postgres {
		place = "ctid"
	}
	changed := tx.Exec(statement+" WHERE "+place+" IN (SELECT "+place+" FROM "+table+" WHERE ? LIMIT ?)", condition, limit)
	return changed.RowsAffected == int64(limit), changed.Error
}

// DeleteAll deletes the rows that meet a condition in batches, so many to a step. It reports whether there were any.
func (db *DB) DeleteAll(ctx context.Context, table string, step int, condition string, values ...any) (bool, error) {
	if found, err := Exists(db.Read(ctx).Table(table).Where(condition, values...)); !found {
		return false, err
	}
	return true, db.InBatches(ctx, func(tx *Tx) (bool, error) { return DeleteSome(tx, table, step, condition, values...) })
}

type (
	bulkKey   struct{}
	urgentKey struct{}
)

// Bulk marks a context whose writes or reads are large or many. They queue among themselves first, so that a small one never
// finds a crowd of them ahead of it. A request that holds a share of the memory budget needs no mark.
func Bulk(ctx context.Context) context.Context { return context.WithValue(ctx, bulkKey{}, true) }

// Urgent marks a context whose writes give way to none, even where they are marked Bulk.
func Urgent(ctx context.Context) context.Context { return context.WithValue(ctx, urgentKey{}, true) }

func isBulk(ctx context.Context) bool {
	return ctx.Value(urgentKey{}) == nil && (ctx.Value(bulkKey{}) != nil || memory.Heavy(ctx))
}

// queue has a bulk write wait for the one before it, and then for the small writes in hand.
func (db *DB) queue(ctx context.Context) (done func(), err error) {
	if !isBulk(ctx) {
		db.small.Add(1)
		return func() { db.small.Add(-1) }, nil
	}
	endTurn := memory.TakeTurn(ctx) // Every writer will wait for it, so it must not share its processor.
	select {
	case db.bulk <- struct{}{}:
	case <-ctx.Done():
		endTurn()
		return nil, ctx.Err()
	}
	// The pause is bounded, so that a stream of small writes cannot starve the large ones.
	for start := time.Now(); db.small.Load() > 0 && time.Since(start) < 5*turnLength; {
		time.Sleep(time.Millisecond)
	}
	return func() {
		<-db.bulk
		endTurn()
	}, nil
}
