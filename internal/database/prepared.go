package database

import (
	"context"
	"database/sql"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/golang-lru/v2/simplelru"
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
	mu       sync.Mutex
	prepared *simplelru.LRU[string, *statement]
}

// statement is closed when neither the cache nor any query holds it. Rows that are being read outlive that.
type statement struct {
	*sql.Stmt
	holders atomic.Int32
}

func (s *statement) release() {
	if s.holders.Add(-1) == 0 {
		_ = s.Close() // Nothing is lost if it fails.
	}
}

func newReadPool(conn *sql.DB, dialect Dialect) *readPool {
	pool := &readPool{DB: conn}
	if dialect == SQLite {
		pool.prepared, _ = simplelru.NewLRU(preparedStatements, func(_ string, old *statement) { old.release() })
	}
	return pool
}

// GetDBConn implements gorm.GetDBConnector.
func (p *readPool) GetDBConn() (*sql.DB, error) { return p.DB, nil }

// QueryContext implements gorm.ConnPool.
func (p *readPool) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	countQuery(ctx)
	if p.prepared == nil || len(query) > longestPrepared {
		return p.DB.QueryContext(ctx, query, args...)
	}
	held := p.hold(query)
	if held == nil {
		fresh, err := p.PrepareContext(ctx, query)
		if err != nil {
			return nil, err
		}
		held = p.keep(query, fresh)
	}
	defer held.release()
	return held.QueryContext(ctx, args...)
}

// hold is the query's cached statement, or nil.
func (p *readPool) hold(query string) *statement {
	p.mu.Lock()
	defer p.mu.Unlock()
	held, found := p.prepared.Get(query)
	if found {
		held.holders.Add(1)
	}
	return held
}

// keep caches a statement, and holds it for the caller too.
func (p *readPool) keep(query string, fresh *sql.Stmt) *statement {
	held := &statement{Stmt: fresh}
	held.holders.Store(2)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.prepared.Remove(query) // Another query may have prepared it meanwhile.
	p.prepared.Add(query, held)
	return held
}
