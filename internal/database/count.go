package database

import (
	"context"
	"sync/atomic"
)

type counterKey struct{}

// CountQueries returns a context whose queries are added to the counter.
func CountQueries(ctx context.Context, counter *atomic.Int64) context.Context {
	return context.WithValue(ctx, counterKey{}, counter)
}

func countQuery(ctx context.Context) {
	if counter, ok := ctx.Value(counterKey{}).(*atomic.Int64); ok {
		counter.Add(1)
	}
}
