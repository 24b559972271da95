package media

import (
	"context"
	"fmt"
	"io"
	"iter"
	"regexp"
)

// Key names a stored file. It is lower-case, so that it means the same on every file system, and cannot be a path.
type Key string

var keyPattern = regexp.MustCompile(`^[a-z0-9]{2}[a-z0-9._-]{0,126}$`)

// Check refuses a key that no Store accepts.
func (k Key) Check() error {
	if !keyPattern.MatchString(string(k)) {
		return fmt.Errorf("%q is not a media key", string(k))
	}
	return nil
}

// Store keeps files by key.
type Store interface {
	// Put is atomic and durable: once it returns, the whole file survives a crash, and until then none of it is seen.
	Put(ctx context.Context, key Key, data []byte) error
	// Open fails with an error that matches fs.ErrNotExist when there is no such file.
	Open(ctx context.Context, key Key) (io.ReadCloser, error)
	// Delete succeeds when there is no such file.
	Delete(ctx context.Context, key Key) error
	// Keys lists every file, in no particular order.
	Keys(ctx context.Context) iter.Seq2[Key, error]
}
