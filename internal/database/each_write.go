package database

import "context"

type eachWriteKey struct{}

// WithEachWrite makes last the final step of every Write that is given the context.
func WithEachWrite(ctx context.Context, last func(tx *Tx) error) context.Context {
	return context.WithValue(ctx, eachWriteKey{}, last)
}

func finishWrite(tx *Tx) error {
	if last, ok := tx.Context().Value(eachWriteKey{}).(func(*Tx) error); ok {
		return last(tx)
	}
	return nil
}
