package outbound

import (
	"net/http"
	"time"
)

const longestWait = 24 * time.Hour

// RetryAfter is how long an answer asks to be left alone, up to a day, or zero if it does not say.
// Retry-After-Ms is the finer form that some model services send.
func RetryAfter(header http.Header) time.Duration {
	wait, err := time.ParseDuration(header.Get("Retry-After-Ms") + "ms")
	if err != nil {
		wait, _ = time.ParseDuration(header.Get("Retry-After") + "s")
		if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
			wait = time.Until(date)
		}
	}
	return min(max(wait, 0), longestWait)
}
