package models

import (
	"errors"
	"math"
	"net/http"
	"strconv"
	"time"
)

// ErrorKind says what a caller can do about an Error.
type ErrorKind string

// The kinds of Error.
const (
	KindInvalid         ErrorKind = "invalid"
	KindUnauthenticated ErrorKind = "unauthenticated"
	KindForbidden       ErrorKind = "forbidden"
	KindNotFound        ErrorKind = "not_found"
	KindConflict        ErrorKind = "conflict"
	KindTooLarge        ErrorKind = "too_large"
	KindLocked          ErrorKind = "locked"
	KindRateLimited     ErrorKind = "rate_limited"
	KindUnavailable     ErrorKind = "unavailable"
)

// Status is the HTTP status that reports this kind.
func (k ErrorKind) Status() int {
	switch k {
	case KindInvalid:
		return http.StatusUnprocessableEntity
	case KindUnauthenticated:
		return http.StatusUnauthorized
	case KindForbidden:
		return http.StatusForbidden
	case KindNotFound:
		return http.StatusNotFound
	case KindConflict:
		return http.StatusConflict
	case KindTooLarge:
		return http.StatusRequestEntityTooLarge
	case KindLocked:
		return http.StatusLocked
	case KindRateLimited:
		return http.StatusTooManyRequests
	case KindUnavailable:
		return http.StatusServiceUnavailable
	}
	return http.StatusInternalServerError
}

// Error is a refusal that is safe to show to whoever asked. Any other error is a fault, and is only logged.
type Error struct {
	Kind       ErrorKind
	Message    Message
	Fields     []FieldError
	RetryAfter time.Duration
}

// FieldError ties a problem to the input that caused it. Field is the input's name in the API and in forms.
type FieldError struct {
	Field   string
	Message Message
}

// Error names the catalogue key and leaves out the arguments, which may hold a member's text and must not be logged.
func (e *Error) Error() string { return string(e.Kind) + ": " + string(e.Message.Key) }

// SetRetryAfter tells an HTTP client how long to wait, if the refusal says.
func (e *Error) SetRetryAfter(header http.Header) {
	if e.RetryAfter > 0 {
		header.Set("Retry-After", strconv.Itoa(int(math.Ceil(e.RetryAfter.Seconds()))))
	}
}

// Invalid refuses one input.
func Invalid(field string, m Message) error {
	return &Error{Kind: KindInvalid, Message: m, Fields: []FieldError{{Field: field, Message: m}}}
}

// Unauthenticated asks the caller to sign in.
func Unauthenticated() error {
	return &Error{Kind: KindUnauthenticated, Message: Msg("error.unauthenticated")}
}

// Forbidden refuses an action on something that the caller may see.
func Forbidden(m Message) error { return &Error{Kind: KindForbidden, Message: m} }

// NotFound is the one answer for what does not exist and for what the caller may not see.
func NotFound() error { return &Error{Kind: KindNotFound, Message: Msg("error.not_found")} }

// Conflict refuses an action that the current state does not allow.
func Conflict(m Message) error { return &Error{Kind: KindConflict, Message: m} }

// TooLarge refuses an upload or a request that is past a size limit.
func TooLarge(m Message) error { return &Error{Kind: KindTooLarge, Message: m} }

// Locked refuses what the lock has sealed, and the caller's key does not open.
func Locked(m Message) error { return &Error{Kind: KindLocked, Message: m} }

// RateLimited asks the caller to try again after a while.
func RateLimited(m Message, retryAfter time.Duration) error {
	return &Error{Kind: KindRateLimited, Message: m, RetryAfter: retryAfter}
}

// Unavailable says that something which the instance depends on is not working now.
func Unavailable(m Message) error { return &Error{Kind: KindUnavailable, Message: m} }

// IsKind reports whether err is a refusal of the given kind.
func IsKind(err error, kind ErrorKind) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && refusal.Kind == kind
}

// IfNotFound replaces a plain NotFound with a refusal that says more, and leaves any other error, or none, as it is.
func IfNotFound(err, refusal error) error {
	if IsKind(err, KindNotFound) {
		return refusal
	}
	return err
}
