package once

import (
	"crypto/sha256"
	hashing "hash"
)

// Digester makes a Digest of all that is written to it.
type Digester struct {
	sum   hashing.Hash
	bytes int64
}

// NewDigester starts with nothing.
func NewDigester() *Digester { return &Digester{sum: sha256.New()} }

// Write never fails.
func (d *Digester) Write(p []byte) (int, error) {
	d.bytes += int64(len(p))
	return d.sum.Write(p)
}

// Digest stands for what has been written so far.
func (d *Digester) Digest() Digest { return Digest{Sum: string(d.sum.Sum(nil)), Bytes: d.bytes} }
