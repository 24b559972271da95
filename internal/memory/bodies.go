package memory

import (
	"context"
	"io"
)

const (
	// textCost is how many times its size a body of text takes while it is decoded, checked, stored and answered.
	textCost = 16
	// storedCost is the same for text that is only read and sent.
	storedCost = 4
	// freeBody is how much of a body arrives without being counted.
	freeBody = small / textCost
)

// ReadFile reads what a request is sending, which the caller has limited. It counts the bytes as they come, and not as they
// are promised, so that a slow sender takes up only what they have sent. Call release once the bytes are counted in other work.
func ReadFile(ctx context.Context, from io.Reader) (data []byte, release func(), err error) {
	body := arrive(ctx, from)
	if data, err = io.ReadAll(body); err != nil {
		body.release()
	}
	return data, body.release, err
}

// ReadText is ReadFile for JSON or form fields, and holds what it takes to work with them.
func ReadText(ctx context.Context, from io.Reader) ([]byte, error) {
	data, release, err := ReadFile(ctx, from)
	if err != nil {
		return nil, err
	}
	defer release()
	if err := HoldText(ctx, int64(len(data))); err != nil {
		return nil, err
	}
	turnToDecode(ctx, int64(len(data)))
	return data, nil
}

// HoldText is Hold for so many bytes of text that a request has sent.
func HoldText(ctx context.Context, size int64) error { return Hold(ctx, textCost*size) }

// HoldStored is Hold for so many bytes of stored text that a request is to be answered with.
func HoldStored(ctx context.Context, size int) error { return Hold(ctx, storedCost*int64(size)) }

type body struct {
	from          io.Reader
	account       *account
	visitor       bool
	size, counted int64
}

func arrive(ctx context.Context, from io.Reader) *body {
	b := &body{from: from}
	if a := accountOf(ctx); a != nil && a.request {
		b.account, b.visitor = a, a.isVisitor(ctx)
		a.budget.mu.Lock()
		defer a.budget.mu.Unlock()
		a.atEnd = append(a.atEnd, b.release)
	}
	return b
}

func (b *body) Read(p []byte) (int, error) {
	n, err := b.from.Read(p)
	if b.size += int64(n); b.size > freeBody && n > 0 && !b.count(int64(n)) {
		return 0, busy()
	}
	return n, err
}

// count does not wait for room: bodies that each held a part and waited for the rest would block one another.
func (b *body) count(bytes int64) bool {
	if b.account == nil {
		return true
	}
	budget := b.account.budget
	budget.afterReading(int(bytes))
	budget.mu.Lock()
	defer budget.mu.Unlock()
	if !budget.arriving.fits(bytes, b.visitor) {
		b.account.cutShort = true
		return false
	}
	budget.arriving.add(bytes, b.visitor)
	b.counted += bytes
	return true
}

func (b *body) release() {
	if b.account == nil {
		return
	}
	budget := b.account.budget
	budget.mu.Lock()
	defer budget.mu.Unlock()
	budget.arriving.add(-b.counted, b.visitor)
	b.counted = 0
}
