package database

import (
	"context"
	"database/sql"
	"sync"
	"sync/atomic"
)

// versionReader lets requests that arrive together share one query, and yet gives none an answer from before it arrived.
type versionReader struct {
	// begun numbers the queries.
	begun atomic.Int64

	mu        sync.Mutex
	statement *sql.Stmt
	answered  int64
	version   int64
}

// PublicVersion rises with every commit, in any process, that changes what outsiders see.
func (db *DB) PublicVersion(ctx context.Context) (version int64, err error) {
	r := &db.versions
	tooEarly := r.begun.Load()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.answered > tooEarly {
		return r.version, nil
	}
	if r.statement == nil {
		if r.statement, err = db.reader.sql.PrepareContext(ctx, "SELECT public_version FROM instance"); err != nil {
			return 0, err
		}
	}
	query := r.begun.Add(1)
	// Others are waiting for this answer, so one client's going away must not cancel it.
	if err := r.statement.QueryRowContext(context.WithoutCancel(ctx)).Scan(&version); err != nil {
		return 0, err
	}
	r.answered, r.version = query, version
	return version, nil
}
