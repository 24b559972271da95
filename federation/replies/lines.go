package replies

import (
	"context"
	"hash/crc32"
	"slices"
	"sync"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/policies"
)

const (
	// lineCount is how many commits of replies a member's write can find ahead of it, however great the flood.
	lineCount        = 4
	repliesPerCommit = 16
)

// line holds new replies from some servers. Those of one server that wait together share a commit.
type line struct {
	writing sync.Mutex
	mu      sync.Mutex
	waiting []*waiter
}

type waiter struct {
	arrival
	domain string
	// stored and err are set, and read, under line.writing.
	stored bool
	err    error
}

// storeNew returns once the reply is committed, whichever request's transaction took it.
func (s *Service) storeNew(ctx context.Context, note arrival) error {
	own := &waiter{arrival: note, domain: policies.PeerDomain(note.AttributedTo)}
	l := &s.lines[crc32.ChecksumIEEE([]byte(own.domain))%lineCount]
	l.mu.Lock()
	l.waiting = append(l.waiting, own)
	l.mu.Unlock()

	l.writing.Lock()
	defer l.writing.Unlock()
	for !own.stored {
		// One sender's hanging up must not fail the others.
		s.commit(context.WithoutCancel(ctx), l.take(own.domain))
	}
	return own.err
}

// take removes the first few that came from a server.
func (l *line) take(domain string) (taken []*waiter) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting = slices.DeleteFunc(l.waiting, func(w *waiter) bool {
		wanted := w.domain == domain && len(taken) < repliesPerCommit
		if wanted {
			taken = append(taken, w)
		}
		return wanted
	})
	return taken
}

// commit stores the replies together or, if that is refused, one by one, so that each gets its own answer.
func (s *Service) commit(ctx context.Context, batch []*waiter) {
	err := s.DB.Write(database.KeyedBy(ctx, batch[0].domain), func(tx *database.Tx) error {
		return s.store(tx, lists.Map(batch, func(w *waiter) arrival { return w.arrival })...)
	})
	for _, w := range batch {
		if w.stored, w.err = true, err; err != nil && len(batch) > 1 {
			s.commit(ctx, []*waiter{w})
		}
	}
}
