package config

import (
	"fmt"
	"math"

	"github.com/dustin/go-humanize"
)

// Quota bounds what members can store.
type Quota struct {
	MediaQuota ByteSize `help:"Storage for each member's images, such as 500MB. 0 sets no limit." default:"2GB" placeholder:"SIZE"`
}

// ByteSize is written as "500MB" or "2GiB".
type ByteSize int64

// UnmarshalText implements encoding.TextUnmarshaler.
func (b *ByteSize) UnmarshalText(text []byte) error {
	size, err := humanize.ParseBytes(string(text))
	if err != nil || size > math.MaxInt64 {
		return fmt.Errorf("expected a size such as 500MB or 2GB, not %q", text)
	}
	*b = ByteSize(size)
	return nil
}
