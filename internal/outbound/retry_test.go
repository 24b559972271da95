package outbound

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestRetryAfter(t *testing.T) {
	for value, want := range map[string]time.Duration{
		"": 0, "soon": 0, "-5": 0, "120": 2 * time.Minute, "0.5": time.Second / 2, "4000000000": longestWait,
		"Sun, 06 Nov 1994 08:49:37 GMT": 0, "Fri, 31 Dec 2999 23:59:59 GMT": longestWait,
	} {
		assert.Equal(t, want, RetryAfter(http.Header{"Retry-After": {value}}), value)
	}
	assert.Equal(t, 20*time.Millisecond, RetryAfter(http.Header{"Retry-After": {"1"}, "Retry-After-Ms": {"20"}}))
}
