// Package clock is the only source of the community's time, so that tests and the demo can move it.
package clock

import (
	"sync/atomic"
	"time"
)

// Clock runs with the system's clock, at an offset. The zero Clock has none.
type Clock struct{ offset atomic.Int64 }

// Now is in UTC and in whole microseconds, which is what both databases keep.
func (c *Clock) Now() time.Time {
	return time.Now().Add(time.Duration(c.offset.Load())).UTC().Truncate(time.Microsecond)
}

// Advance moves the clock by d.
func (c *Clock) Advance(d time.Duration) { c.offset.Add(int64(d)) }
