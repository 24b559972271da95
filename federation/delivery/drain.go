package delivery

import (
	"context"
	"fmt"
	"net/http/httptrace"
	"sync"
	"time"

	"auditorium/internal/database"
	"auditorium/models"
)

const (
	// roundSize is how many deliveries a crash can make a peer get twice. At the client's time limit, they fit in a lease.
	roundSize = 16
	// linger is how long a finished round waits for others to share its commit.
	linger = 250 * time.Millisecond
)

// round is the head of one peer's queue, which is sent with no write in between.
type round []models.Delivery

type attempt struct {
	delivery models.Delivery
	sent     bool
	err      error
}

// drain sends the deliveries of the peers under a lease, until each has none left or must wait.
func (q *Queue) drain(ctx context.Context, job models.DrainPeers) error {
	var senders sync.WaitGroup
	defer senders.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	finished := make(chan []attempt, batchSize) // Each peer has one round at a time, so no sender ever waits.
	var reports [][]attempt
	for running := 0; ; running -= len(reports) {
		rounds, err := database.Change(ctx, q.db, func(tx *database.Tx) ([]round, error) { return advance(tx, job.Lease, reports) })
		if running += len(rounds); err != nil || running == 0 {
			return err
		}
		for _, r := range rounds {
			senders.Go(func() { finished <- q.run(ctx, r) })
		}
		reports = gather(finished, running)
	}
}

// gather waits for one of the running rounds, and briefly for the rest.
func gather(finished <-chan []attempt, running int) [][]attempt {
	reports := [][]attempt{<-finished}
	for deadline := time.After(linger); len(reports) < running; {
		select {
		case report := <-finished:
			reports = append(reports, report)
		case <-deadline:
			return reports
		}
	}
	return reports
}

// run sends a round in order, up to the first delivery that must be tried again.
//
// Rounds take turns to start, or thousands would be signing at once and leave no processor for pages.
// A turn ends as soon as the round needs the network, so it never waits for a peer.
func (q *Queue) run(ctx context.Context, r round) []attempt {
	q.starting <- struct{}{}
	started := sync.OnceFunc(func() { <-q.starting })
	defer started()
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GetConn: func(string) { started() }})

	var attempts []attempt
	for _, delivery := range r {
		sent, err := q.send(ctx, delivery)
		if attempts = append(attempts, attempt{delivery, sent, err}); worthRetrying(err) {
			break
		}
	}
	return attempts
}

func (q *Queue) send(ctx context.Context, delivery models.Delivery) (sent bool, err error) {
	compose, known := q.composers[delivery.Kind]
	if !known {
		return false, fmt.Errorf("nothing composes %q", delivery.Kind)
	}
	activity, err := compose(ctx, delivery)
	if err != nil || activity == nil {
		return false, err
	}
	return true, q.client.Post(ctx, delivery.Inbox, activity)
}
