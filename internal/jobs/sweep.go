package jobs

import (
	"context"
	"fmt"
	"time"
)

type sweep struct {
	name     string
	interval time.Duration
	run      func(context.Context) error
}

// Every runs a sweep at the start and then at each interval, in every process.
// It should read first and write only when something is due, checking again in its transaction.
func (q *Queue) Every(interval time.Duration, name string, run func(context.Context) error) {
	q.sweeps = append(q.sweeps, sweep{name: name, interval: interval, run: run})
}

// Sweep runs every sweep now, for whoever has moved the clock.
func (q *Queue) Sweep(ctx context.Context) error {
	for _, s := range q.sweeps {
		if err := s.run(ctx); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return nil
}

func (q *Queue) repeat(ctx context.Context, s sweep) {
	ticker := time.NewTicker(s.interval)
	defer ticker.Stop()
	for {
		if err := s.run(ctx); err != nil && ctx.Err() == nil {
			q.log.ErrorContext(ctx, "sweep failed", "name", s.name, "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}
