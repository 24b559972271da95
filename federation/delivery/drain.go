package delivery

import (
	"context"
	"errors"
	"fmt"
	"net/http/httptrace"
	"sync"
	"time"

	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

const (
	// roundSize is how many deliveries a crash can make a peer get twice. At the client's time limit, they fit in a lease.
	roundSize = 16
	// linger is how long a finished round waits for others to share its commit.
	linger = 250 * time.Millisecond
)

// notComposed starts the error of a delivery whose failure is on this side.
const notComposed = "the activity could not be composed"

// round is the head of one peer's queue, which is sent with no write in between.
type round []models.Delivery

type attempt struct {
	delivery models.Delivery
	sent     bool
	err      error
}

// drain sends the deliveries of the peers under a lease, until each has none left or must wait.
func (q *Queue) drain(ctx context.Context, job models.DrainPeers) error {
	if jobs.Suspect(ctx) {
		if err := q.holdFatal(ctx, job.Lease); err != nil {
			return err
		}
	}
	var senders sync.WaitGroup
	defer senders.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	finished := make(chan []attempt, batchSize) // Each peer has one round at a time, so no sender ever waits.
	var reports [][]attempt
	for running := 0; ; running -= len(reports) {
		rounds, err := database.Change(ctx, q.db, func(tx *database.Tx) ([]round, error) { return q.advance(tx, job.Lease, reports) })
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
		return false, fmt.Errorf("%s: its kind, %q, is unknown", notComposed, delivery.Kind)
	}
	activity, err := compose(ctx, delivery)
	if err != nil {
		return false, fmt.Errorf("%s: %w", notComposed, err)
	} else if activity == nil {
		return false, nil
	}
	if err := q.client.Post(ctx, delivery.Inbox, activity); !errors.Is(err, policies.ErrNotAdmitted) {
		return true, err
	}
	return q.sendRemoval(ctx, delivery)
}

// sendRemoval is send for a server that is kept out. While federation is off it could not fetch our key, so everything waits.
func (q *Queue) sendRemoval(ctx context.Context, delivery models.Delivery) (sent bool, err error) {
	rules, err := q.client.Local.Policy.Current(q.db.Read(ctx))
	if err != nil {
		return false, err
	}
	if rules.Federation.Mode == charter.FederationOff {
		return false, policies.ErrNotAdmitted
	}
	compose, removes := q.removals[delivery.Kind]
	if !removes {
		return false, nil
	}
	activity, err := compose(ctx, delivery)
	if err != nil || activity == nil {
		return false, err
	}
	return true, q.client.PostRemoval(ctx, delivery.Inbox, activity)
}
