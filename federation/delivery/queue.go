// Package delivery posts activities to other servers, durably and in order.
//
// Each peer has a queue of its own, which one job at a time drains under a lease, so a slow or dead peer delays no other.
// A job drains many peers side by side, and records their progress together, so a commit is shared by many deliveries.
// A delivery holds ids. Its activity is composed when it is sent, and so never holds words that have since been withdrawn.
package delivery

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"auditorium/federation/actors"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/internal/lists"
	"auditorium/models"
)

// leaseTerm matters only when a job is lost, as in a restore: one that a crash interrupts resumes with its lease.
const leaseTerm = 5 * time.Minute

// batchSize is how many peers share a job, and how many rows a statement.
const batchSize = 100

// Composer makes a delivery's activity. It returns nil when there is no longer anything to say.
type Composer func(ctx context.Context, delivery models.Delivery) (*vocab.Activity, error)

// Result is how a delivery ended.
type Result struct {
	models.Delivery
	// Accepted means that the peer took it, and Refused that it answered otherwise. With neither, it never arrived.
	Accepted, Refused bool
}

// Recorder is told of deliveries of every kind as they end, in the transaction that deletes them.
type Recorder func(tx *database.Tx, results []Result) error

// Queue holds what is yet to be sent.
type Queue struct {
	db        *database.DB
	jobs      *jobs.Queue
	client    *actors.Client
	composers map[models.DeliveryKind]Composer
	removals  map[models.DeliveryKind]Composer
	recorders []Recorder
	// starting has a place for each processor. See Queue.run.
	starting chan struct{}
}

// New returns a queue whose job and sweeps are on q.
func New(db *database.DB, q *jobs.Queue, client *actors.Client) *Queue {
	queue := &Queue{
		db: db, jobs: q, client: client, starting: make(chan struct{}, runtime.GOMAXPROCS(0)),
		composers: map[models.DeliveryKind]Composer{}, removals: map[models.DeliveryKind]Composer{},
	}
	jobs.Handle(q, jobs.Network, queue.drain)
	var started sync.Once
	q.Every(time.Second, "start due deliveries", func(ctx context.Context) (err error) {
		started.Do(func() { err = queue.resume(ctx) })
		return errors.Join(err, queue.sweep(ctx))
	})
	q.Every(time.Hour, "prune deliveries", queue.prune)
	return queue
}

// Compose sets what makes the activities of the given kinds. Call it before any job runs.
func (q *Queue) Compose(compose Composer, kinds ...models.DeliveryKind) {
	for _, kind := range kinds {
		q.composers[kind] = compose
	}
}

// ComposeRemoval sets what is sent in their place to a server that the rules keep out. It must carry no words.
// A delivery of any other kind to such a server is dropped.
func (q *Queue) ComposeRemoval(compose Composer, kinds ...models.DeliveryKind) {
	for _, kind := range kinds {
		q.removals[kind] = compose
	}
}

// Record adds a Recorder. Call it before any job runs.
func (q *Queue) Record(recorder Recorder) { q.recorders = append(q.recorders, recorder) }

// finish deletes deliveries that are done with.
func (q *Queue) finish(tx *database.Tx, results []Result) error {
	for batch := range slices.Chunk(results, batchSize) {
		if err := tx.Where("id IN ?", lists.Map(batch, func(r Result) models.ID { return r.ID })).Delete(&models.Delivery{}).Error; err != nil {
			return err
		}
		for _, record := range q.recorders {
			if err := record(tx, batch); err != nil {
				return err
			}
		}
	}
	return nil
}

// Enqueue adds deliveries, which each peer gets in the order given. It fills in their ids and origins.
func (q *Queue) Enqueue(tx *database.Tx, deliveries ...models.Delivery) error {
	if len(deliveries) == 0 {
		return nil
	}
	var last int64
	if err := tx.Model(&models.Delivery{}).Select("coalesce(max(seq), 0)").Scan(&last).Error; err != nil {
		return err
	}
	origins := make([]string, len(deliveries))
	for i := range deliveries {
		origins[i] = vocab.Origin(deliveries[i].Inbox)
		deliveries[i].ID, deliveries[i].Origin, deliveries[i].Seq = models.NewID(), origins[i], last+int64(i)+1
	}
	slices.Sort(origins)
	peers := lists.Map(slices.Compact(origins), func(origin string) models.Peer {
		return models.Peer{ID: models.NewID(), Origin: origin, DueAt: tx.Now}
	})
	if err := tx.Clauses(clause.OnConflict{DoNothing: true}).CreateInBatches(peers, batchSize).Error; err != nil {
		return err
	}
	if err := tx.CreateInBatches(deliveries, batchSize).Error; err != nil {
		return err
	}
	if err := database.UpdateInstance(tx, "federated", true); err != nil {
		return err
	}
	return q.startDue(tx)
}

// Heard ends the wait of a failing or resting peer, which has just shown that it is there.
func (q *Queue) Heard(ctx context.Context, actor models.RemoteActor) error {
	origin := vocab.Origin(actor.SharedInbox)
	return q.hurry(ctx, func(tx *database.Tx) *gorm.DB { return waiting(tx).Where("origin = ?", origin) })
}

// resume ends the wait of every peer that is not resting. It is for a start, as the fault may have been on this side.
func (q *Queue) resume(ctx context.Context) error {
	return q.hurry(ctx, func(tx *database.Tx) *gorm.DB { return waiting(tx).Where("failing_since > ?", tx.Now.Add(-restAfter)) })
}

// waiting selects the peers that are left alone after a failure, by our choice and not theirs.
func waiting(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.Peer{}).Where("lease IS NULL AND NOT asked_to_wait AND due_at > ?", tx.Now)
}

func (q *Queue) hurry(ctx context.Context, peers func(*database.Tx) *gorm.DB) error {
	if found, err := database.Exists(peers(q.db.Read(ctx))); err != nil || !found {
		return err
	}
	return q.db.Write(ctx, func(tx *database.Tx) error {
		if err := peers(tx).Updates(map[string]any{"due_at": tx.Now, "failures": 0}).Error; err != nil {
			return err
		}
		return q.startDue(tx)
	})
}

// due selects the peers that have something to be sent now. "IS TRUE" makes PostgreSQL read the deliveries once:
// its statistics say that there are none, so in a burst it would read them all again for each peer.
func due(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.Peer{}).Where("due_at <= ? AND (origin IN (SELECT origin FROM deliveries WHERE NOT held)) IS TRUE", tx.Now)
}

func (q *Queue) sweep(ctx context.Context) error {
	if found, err := database.Exists(due(q.db.Read(ctx))); err != nil || !found {
		return err
	}
	return q.db.Write(ctx, q.startDue)
}

func (q *Queue) startDue(tx *database.Tx) error {
	peers, err := database.Column[models.ID](due(tx), "id")
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(peers, batchSize) {
		lease := models.NewID()
		if err := tx.Where("id IN ?", batch).Updates(&models.Peer{Lease: lease, DueAt: tx.Now.Add(leaseTerm)}).Error; err != nil {
			return err
		}
		if err := q.jobs.Enqueue(tx, models.DrainPeers{Lease: lease}); err != nil {
			return err
		}
	}
	return nil
}

// prune drops deliveries that have waited too long, and peers with which nothing has happened for as long.
func (q *Queue) prune(ctx context.Context) error {
	return q.db.Write(ctx, func(tx *database.Tx) error {
		before := tx.Now.Add(-keepFor)
		expired, err := database.All[models.Delivery](tx.Where("created_at < ? AND NOT held", before))
		if err != nil {
			return err
		}
		if err := q.finish(tx, lists.Map(expired, func(d models.Delivery) Result { return Result{Delivery: d} })); err != nil {
			return err
		}
		return tx.Where("due_at < ? AND NOT EXISTS (SELECT 1 FROM deliveries WHERE deliveries.origin = peers.origin)", before).
			Delete(&models.Peer{}).Error
	})
}
