package actors

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"auditorium/internal/outbound"
	"auditorium/policies"
)

// ErrUntrusted means that a server answered, but not with something that can be believed.
var ErrUntrusted = errors.New("the document cannot be trusted")

// ErrUnreachable means that a server could not be asked, and may answer later.
var ErrUnreachable = errors.New("the server could not be reached")

// StatusError is an answer other than success.
type StatusError struct {
	Code int
	// RetryAfter is how long the server asked to be left alone, if it did.
	RetryAfter time.Duration
}

func (e *StatusError) Error() string { return fmt.Sprintf("%d %s", e.Code, http.StatusText(e.Code)) }

func statusError(response *http.Response) *StatusError {
	return &StatusError{Code: response.StatusCode, RetryAfter: outbound.RetryAfter(response.Header)}
}

// Gone reports whether the server said that the document was deleted.
func Gone(err error) bool {
	status, ok := errors.AsType[*StatusError](err)
	return ok && status.Code == http.StatusGone
}

// Missing is Gone, or a 404, which is how snac and Mastodon answer for what was deleted.
func Missing(err error) bool {
	status, ok := errors.AsType[*StatusError](err)
	return ok && (status.Code == http.StatusGone || status.Code == http.StatusNotFound)
}

// Final reports whether a request would fail in the same way if it were made again.
func Final(err error) bool {
	if status, ok := errors.AsType[*StatusError](err); ok {
		return status.Code == http.StatusNotImplemented ||
			status.Code < 500 && status.Code != http.StatusRequestTimeout && status.Code != http.StatusTooManyRequests
	}
	for _, final := range []error{ErrUntrusted, policies.ErrNotAdmitted, outbound.ErrRefused, outbound.ErrTooLarge, outbound.ErrTooManyRedirects} {
		if errors.Is(err, final) {
			return true
		}
	}
	return false
}

// failure marks what went wrong on the network as ErrUnreachable, unless it is final.
func failure(err error) error {
	if Final(err) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrUnreachable, err)
}

// UnlessFinal is nil for a failure that nothing can be done about, and otherwise the failure, so that it is retried.
func UnlessFinal(err error) error {
	if Final(err) {
		return nil
	}
	return err
}
