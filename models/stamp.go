package models

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
)

// Stamp tells one state of something editable from every other. Forms carry it, and it is the API's ETag.
type Stamp string

// Stamped is a view of something editable. Its Stamp is made only of what that view shows.
type Stamped interface{ Stamp() Stamp }

// StampOf is the stamp of values without pointers. It is equal where they are the Same.
func StampOf(values ...any) Stamp {
	return Stamp(fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%x", values))))
}

// Stamp lets a bare stamp stand where a view would.
func (s Stamp) Stamp() Stamp { return s }

type seenKey struct{}

// WithSeen makes the edit that is given the context depend on its subject still having one of the stamps.
func WithSeen(ctx context.Context, stamps ...Stamp) context.Context {
	return context.WithValue(ctx, seenKey{}, stamps)
}

const staleKey Key = "stale.changed"

// CheckSeen refuses an edit if its subject has changed since the sender saw it. Call it in the edit's transaction.
func CheckSeen(ctx context.Context, current Stamped) error {
	return CheckSeenView(ctx, func() (Stamped, error) { return current, nil })
}

// CheckSeenView is CheckSeen for a view that is worth making only if the sender said what they saw.
func CheckSeenView[V Stamped](ctx context.Context, view func() (V, error)) error {
	seen, _ := ctx.Value(seenKey{}).([]Stamp)
	if len(seen) == 0 {
		return nil
	}
	current, err := view()
	if err == nil && !slices.Contains(seen, current.Stamp()) {
		err = Conflict(Msg(staleKey))
	}
	return err
}

// IsStale reports whether err is the refusal of CheckSeen.
func IsStale(err error) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && refusal != nil && refusal.Message.Key == staleKey
}
