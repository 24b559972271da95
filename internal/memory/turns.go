package memory

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// Go has no priorities, so a crowd of heavy requests would slow the one that holds the write lock, and with it every writer.
const (
	// decodingTime is about how long a processor takes to decode and check a megabyte of text.
	decodingTime = 50 * time.Millisecond
	// arrivalRate is how many bytes of large bodies are read in a second, for each turn. It is half of what a gigabit line brings.
	arrivalRate = 60 << 20
	// A large body waits senderGap for each that is already in hand, up to longestStagger.
	senderGap, longestStagger = 5 * time.Millisecond, 2 * time.Second
)

// pace keeps one processor free of heavy work.
type pace struct {
	turns   chan struct{}
	arrival *rate.Limiter
	senders atomic.Int64
}

func newPace() *pace {
	turns := max(1, runtime.GOMAXPROCS(0)-1)
	return &pace{turns: make(chan struct{}, turns), arrival: rate.NewLimiter(rate.Limit(turns*arrivalRate), small)}
}

// TakeTurn waits until a step of heavy work may have a processor, or ctx has ended. The step must wait for no other turn, and for no client.
func TakeTurn(ctx context.Context) (end func()) {
	a := accountOf(ctx)
	if a == nil {
		return func() {}
	}
	select {
	case a.budget.turns <- struct{}{}:
		return func() { <-a.budget.turns }
	case <-ctx.Done():
		return func() {}
	}
}

// turnToDecode ends by the clock, since what a request does next may be to wait for a model.
func turnToDecode(ctx context.Context, size int64) {
	if size > small/4 {
		time.AfterFunc(decodingTime*time.Duration(size)>>20, TakeTurn(ctx))
	}
}

// afterReading waits for as long as so many bytes of a large body may take to arrive.
func (p *pace) afterReading(bytes int) {
	for ; bytes > 0; bytes -= small {
		time.Sleep(p.arrival.ReserveN(time.Now(), min(bytes, small)).Delay())
	}
}

// joinSenders spreads out large bodies that come all at once.
func (p *pace) joinSenders() (leave func()) {
	time.Sleep(min(time.Duration(p.senders.Add(1)-1)*senderGap, longestStagger))
	return func() { p.senders.Add(-1) }
}
