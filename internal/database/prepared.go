package database

import (
	"context"
	"database/sql"

	lru "github.com/hashicorp/golang-lru/v2"
)

// Each statement is prepared on every connection that runs it, so these bound the memory.
const (
	preparedStatements = 128
	longestPrepared    = 2 << 10
)

// readPool is the readers' pool as GORM uses it.
//
// SQLite takes longer to parse and plan most queries than to run them, so there it keeps the latest statements prepared.
// PostgreSQL's driver does that by itself.
type readPool struct {
	*sql.DB
	prepared *lru.Cache[string, *sql.Stmt]
}

func newReadPool(conn *sql.DB, dialect Dialect) *readPool {
	pool := &readPool{DB: conn}
	if dialect == SQLite {
		// Rows that are being read outlive the closing of their statement.
		pool.prepared, _ = lru.NewWithEvict(preparedStatements, func(_ string, old *sql.Stmt) { _ = old.Close() })
	}
	return pool
}

// GetDBConn implements gorm.GetDBConnector.
func (p *readPool) GetDBConn() (*sql.DB, error) { return p.DB, nil }

// QueryContext implements gorm.ConnPool.
func (p *readPool) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	countQuery(ctx)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if p.prepared == nil || len(query) > longestPrepared {
		return p.DB.QueryContext(ctx, query, args...)
	}
	// Watching for cancellation takes two goroutines for each query, which costs more than these queries do.
	ctx = context.WithoutCancel(ctx)
	statement, found := p.prepared.Get(query)
	if !found {
		var err error
		if statement, err = p.PrepareContext(ctx, query); err != nil {
			return nil, err
		}
		if raced, _ := p.prepared.ContainsOrAdd(query, statement); raced {
			defer statement.Close()
		}
	}
	rows, err := statement.QueryContext(ctx, args...)
	if err != nil {
		return p.DB.QueryContext(ctx, query, args...) // The statement may just have been evicted.
	}
	return rows, nil
}
