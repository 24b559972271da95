package database

import (
	"context"
	"errors"

	"gorm.io/gorm"
)

// ErrNotExclusive is a keyed write's attempt at something that no key covers.
var ErrNotExclusive = errors.New("this step needs an exclusive write")

type writeKey struct{}

// KeyedBy marks a write that may run beside writes with other keys, on PostgreSQL. It still waits for each exclusive write,
// and for each with the same key. Pass the result straight to Write or Change.
//
// Whatever such a write reads and relies on must be changed only under its key, or by exclusive writes.
// It may add rows anywhere, and update rows that its key covers. Of shared rows it updates the public version first, which keeps
// two of them from waiting for each other.
func KeyedBy[K ~string](ctx context.Context, key K) context.Context {
	return context.WithValue(ctx, writeKey{}, string(key))
}

// RequireExclusive guards a step that relies on the order of all writes. It refuses on SQLite too, so that every test shows a misuse.
func (tx *Tx) RequireExclusive() error {
	if tx.Context().Value(writeKey{}) != nil {
		return ErrNotExclusive
	}
	return nil
}

// lock holds until the transaction ends. SQLite has only one writer anyway.
func (db *DB) lock(ctx context.Context, orm *gorm.DB) error {
	key, keyed := ctx.Value(writeKey{}).(string)
	switch {
	case db.Dialect == SQLite:
		return nil
	case keyed: // Locks named by two numbers are apart from those named by one.
		return orm.Exec("SELECT pg_advisory_xact_lock_shared(?), pg_advisory_xact_lock(?, hashtext(?))", writeLock, writeLock, key).Error
	}
	return orm.Exec("SELECT pg_advisory_xact_lock(?)", writeLock).Error
}
