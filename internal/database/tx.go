package database

import (
	"context"
	"database/sql"
	"time"

	"gorm.io/gorm"
)

// Tx is a handle for queries, with the one timestamp that everything done through it shares.
// GORM fills CreatedAt and UpdatedAt from that timestamp.
type Tx struct {
	*gorm.DB
	Now     time.Time
	Dialect Dialect
}

// Context is the context that the handle was made with.
func (tx *Tx) Context() context.Context { return tx.Statement.Context }

// Writing reports whether the handle is a transaction of Write's, whose changes may not last.
func (tx *Tx) Writing() bool {
	_, ok := tx.Statement.ConnPool.(*sql.Tx)
	return ok
}

// Now is the time on the instance's clock.
func (db *DB) Now() time.Time { return db.clock.Now() }

// Read is a handle for queries that change nothing. Each sees all that was committed before it.
func (db *DB) Read(ctx context.Context) *Tx { return db.stamp(ctx, db.reader.orm) }

// Write runs change in one transaction, and commits unless it fails.
//
// Unless ctx is KeyedBy something, it runs alone, on both databases and across processes, so what change reads stays true until it commits.
// It must therefore be quick, parse nothing, make no network call, and use no handle but the one that it is given.
// It does not run for an actor who has lost a right since the request began: see CheckActor.
func (db *DB) Write(ctx context.Context, change func(tx *Tx) error) error {
	done, err := db.queue(ctx)
	if err != nil {
		return err
	}
	defer done()
	released := func() {}
	defer func() { released() }()
	return explainOutage(db.writer.orm.WithContext(ctx).Transaction(func(orm *gorm.DB) error {
		if err := db.lock(ctx, orm); err != nil {
			return err
		}
		released = timeHold()
		tx := db.stamp(ctx, orm) // Stamped under the lock, so that times follow the order of commits.
		if err := CheckActor(tx); err != nil {
			return err
		}
		if err := change(tx); err != nil {
			return err
		}
		return finishWrite(tx)
	}))
}

// Change is Write for a change that has a result.
func Change[T any](ctx context.Context, db *DB, change func(tx *Tx) (T, error)) (T, error) {
	var result, none T
	err := db.Write(ctx, func(tx *Tx) (err error) {
		result, err = change(tx)
		return err
	})
	if err != nil {
		return none, err
	}
	return result, nil
}

func (db *DB) stamp(ctx context.Context, orm *gorm.DB) *Tx {
	now := db.clock.Now()
	session := orm.Session(&gorm.Session{Context: ctx, NewDB: true, NowFunc: func() time.Time { return now }})
	return &Tx{DB: session, Now: now, Dialect: db.Dialect}
}
