package backends

import (
	"fmt"
	"net/http"
	"time"

	"auditorium/models"
)

// Cause is why a service gave no answer.
type Cause string

// The causes of a Failure.
const (
	CauseUnreachable  Cause = "unreachable"
	CauseTimeout      Cause = "timeout"
	CauseInterrupted  Cause = "interrupted"
	CauseBusy         Cause = "busy"
	CauseQuota        Cause = "quota"
	CauseKey          Cause = "key"
	CauseUnknownModel Cause = "unknown_model"
	CauseTooLong      Cause = "too_long"
	CauseRejected     Cause = "rejected"
	CauseParameter    Cause = "parameter"
	CauseNoOutput     Cause = "no_output"
	CauseReservedTag  Cause = "reserved_tag"
	CauseBroken       Cause = "broken"
)

// Message explains the cause to a member.
func (c Cause) Message() models.Message { return models.Named("backend.failure", c) }

// BlamesPrompt reports whether the cause lies in one request, and so says nothing of the service's health.
func (c Cause) BlamesPrompt() bool {
	return c == CauseTooLong || c == CauseReservedTag || c == CauseParameter
}

// Failure means that the service gave no answer. It unwraps to a *models.Error that members may see.
type Failure struct {
	Cause Cause
	// Status is the service's HTTP status, if it sent one.
	Status int
	// Detail is the service's own words, less the key. They may quote the prompt, so are never logged or shown to others.
	Detail string
	// RetryAfter is how long a busy service asked to be left alone.
	RetryAfter time.Duration
	// Parameter is the setting that the service rejected, if it named one. With CauseParameter it was a chat app's.
	Parameter string

	problem problem
}

// Error leaves out the detail, and so is safe to log.
func (f *Failure) Error() string {
	if f.Status == 0 {
		return "model back end: " + string(f.Cause)
	}
	return fmt.Sprintf("model back end: %s (HTTP %d)", f.Cause, f.Status)
}

// Unwrap gives the refusal that pages and the API show.
func (f *Failure) Unwrap() error {
	switch {
	case f.Cause.BlamesPrompt():
		return models.Invalid("prompt", f.Cause.Message())
	case f.Parameter != "":
		return models.Unavailable(models.Msg("backend.failure.rejected_setting", "setting", f.Parameter))
	case f.Cause == CauseBusy:
		return models.RateLimited(f.Cause.Message(), max(f.RetryAfter, time.Second))
	}
	return models.Unavailable(f.Cause.Message())
}

func causeOfStatus(status int) Cause {
	const overloaded = 529
	switch status {
	case http.StatusUnauthorized, http.StatusForbidden:
		return CauseKey
	case http.StatusPaymentRequired:
		return CauseQuota
	case http.StatusNotFound:
		return CauseUnknownModel
	case http.StatusRequestTimeout, http.StatusGatewayTimeout:
		return CauseTimeout
	case http.StatusRequestEntityTooLarge:
		return CauseTooLong
	case http.StatusTooManyRequests, http.StatusServiceUnavailable, overloaded:
		return CauseBusy
	case http.StatusBadRequest, http.StatusUnprocessableEntity:
		return CauseRejected
	}
	return CauseBroken
}
