// Package memory admits heavy work against one budget, so that no mix of requests takes the process past 512 MB.
//
// The budget travels in the context. Work says what it will need before it allocates: with Borrow for one step, or with
// Hold for the rest of a request. A request waits briefly and is then refused, and a job waits its turn. Under a context
// with no budget, as in a command or a service's test, everything is admitted.
package memory

import (
	"context"
	"sync"
	"time"

	"auditorium/models"
)

// The rest of 512 MB is for the program itself, the database's cache, hashing passwords and small requests.
const (
	// Total is what all heavy work may take together.
	Total = 280 << 20
	// maxArriving is for the bytes of bodies that are still on their way.
	maxArriving = 64 << 20
	// small is what a request may take without asking.
	small = 1 << 20

	patience   = 5 * time.Second
	retryAfter = 5 * time.Second
)

// Budget is one process's memory for heavy work.
type Budget struct {
	mu                sync.Mutex
	working, arriving pool
	// freed is closed, and replaced, whenever memory comes back. Whoever then fits goes first, so large work holds up no small work.
	freed chan struct{}
	*pace
}

// pool keeps a quarter for those who are signed in, so that strangers cannot shut them out.
type pool struct{ size, used, byVisitors int64 }

func (p *pool) add(bytes int64, visitor bool) {
	if p.used += bytes; visitor {
		p.byVisitors += bytes
	}
}

func (p *pool) fits(bytes int64, visitor bool) bool {
	return p.used+bytes <= p.size && (!visitor || p.byVisitors+bytes <= p.size/4*3)
}

// NewBudget has nothing taken.
func NewBudget() *Budget {
	return &Budget{working: pool{size: Total}, arriving: pool{size: maxArriving}, freed: make(chan struct{}), pace: newPace()}
}

// Used is how many bytes are taken now.
func (b *Budget) Used() int64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.working.used + b.arriving.used
}

// account is what one request or task has taken. The budget's lock guards it.
type account struct {
	budget  *Budget
	request bool
	// shared is true of the account that all jobs have in common.
	shared bool
	// taken is all that it has of the working pool, of which held stays until the request ends.
	taken, held int64
	atEnd       []func()
	// cutShort says that its body was refused before it had all come.
	cutShort bool
}

type accountKey struct{}

func accountOf(ctx context.Context) *account {
	a, _ := ctx.Value(accountKey{}).(*account)
	return a
}

// ForJobs is the context under which background work runs.
func (b *Budget) ForJobs(ctx context.Context) context.Context {
	return context.WithValue(ctx, accountKey{}, &account{budget: b, shared: true})
}

// ForRequest is the context of one request. Calling end gives back whatever it still has.
func (b *Budget) ForRequest(ctx context.Context) (_ context.Context, end func()) {
	a := &account{budget: b, request: true}
	return context.WithValue(ctx, accountKey{}, a), func() {
		b.mu.Lock()
		releases := a.atEnd
		b.mu.Unlock()
		for _, release := range releases {
			release()
		}
	}
}

// Borrow admits a step that needs so many bytes, until release is called. Never call it under the write lock.
func Borrow(ctx context.Context, bytes int64) (release func(), err error) {
	a := accountOf(ctx)
	if a == nil || bytes <= small {
		return func() {}, nil
	}
	if bytes > Total {
		return nil, models.TooLarge(models.Msg("error.too_heavy"))
	}
	var timeout <-chan time.Time
	if a.request {
		timeout = time.After(patience)
	}
	for {
		release, freed := a.take(bytes, a.isVisitor(ctx))
		if release != nil {
			return release, nil
		}
		select {
		case <-freed:
		case <-timeout:
			return nil, busy()
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// Within is Borrow for a long task of a job's, whose steps borrow more under the context that it returns.
func Within(ctx context.Context, bytes int64) (_ context.Context, release func(), err error) {
	if a := accountOf(ctx); a != nil {
		ctx = context.WithValue(ctx, accountKey{}, &account{budget: a.budget})
	}
	release, err = Borrow(ctx, bytes)
	return ctx, release, err
}

// Hold says that the request may need so many bytes at once until it has been answered. Asking again raises that, and
// does not add to it. Outside a request it does nothing.
func Hold(ctx context.Context, bytes int64) error {
	a := accountOf(ctx)
	if a == nil || !a.request {
		return nil
	}
	if bytes > Total {
		return models.TooLarge(models.Msg("error.too_heavy"))
	}
	a.budget.mu.Lock()
	more := bytes - a.held
	a.budget.mu.Unlock()
	release, err := Borrow(ctx, more)
	if err == nil && more > small {
		a.budget.mu.Lock()
		defer a.budget.mu.Unlock()
		a.held, a.atEnd = a.held+more, append(a.atEnd, release)
	}
	return err
}

// Heavy reports whether the context is that of a request which holds a share of the budget.
func Heavy(ctx context.Context) bool {
	a := accountOf(ctx)
	if a == nil {
		return false
	}
	a.budget.mu.Lock()
	defer a.budget.mu.Unlock()
	return a.held > 0
}

func (a *account) isVisitor(ctx context.Context) bool {
	return a.request && !models.ActorOf(ctx).SignedIn()
}

// take gives a release if the bytes fit now, and otherwise what to wait on.
func (a *account) take(bytes int64, visitor bool) (release func(), freed <-chan struct{}) {
	b := a.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	if !a.shared {
		bytes = min(bytes, Total-a.taken) // Or it would wait for itself.
	}
	if !b.working.fits(bytes, visitor) {
		return nil, b.freed
	}
	b.working.add(bytes, visitor)
	a.taken += bytes
	return sync.OnceFunc(func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.working.add(-bytes, visitor)
		a.taken -= bytes
		close(b.freed)
		b.freed = make(chan struct{})
	}), nil
}

// Refused reports whether err is the budget's refusal, which is told to the caller as it is.
func Refused(err error) bool {
	return models.IsKind(err, models.KindUnavailable) || models.IsKind(err, models.KindTooLarge)
}

func busy() error {
	return &models.Error{Kind: models.KindUnavailable, Message: models.Msg("error.busy"), RetryAfter: retryAfter}
}
