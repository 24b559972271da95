package backends

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"time"
)

const (
	maxRetries   = 2
	firstBackoff = 500 * time.Millisecond
	// maxWait is the longest that a member is kept waiting for a retry.
	maxWait = time.Minute
)

// retryPlan says whether a failed request is sent again, and when.
func retryPlan(ctx context.Context, f *Failure, header http.Header, attempt int) (wait time.Duration, again bool) {
	wait = cmp.Or(f.RetryAfter, firstBackoff<<attempt)
	if deadline, ok := ctx.Deadline(); ok && wait >= time.Until(deadline) {
		return 0, false
	}
	if attempt >= maxRetries || wait > maxWait || f.Cause == CauseQuota || f.problem.isRefusal() {
		return 0, false
	}
	if advised, err := strconv.ParseBool(header.Get("X-Should-Retry")); err == nil {
		return wait, advised
	}
	switch f.Status {
	case http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests:
		return wait, true
	}
	return wait, f.Status >= http.StatusInternalServerError
}

// Sleep waits for d, or until the call is given up.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
