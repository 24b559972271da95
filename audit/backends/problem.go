package backends

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// maxNote bounds, in characters, what is kept of a service's remarks.
const maxNote = 4_000

// problem is a service's "error" member, which may be a string or an object whose code is a string, a number or null.
type problem struct{ message, code, kind string }

// UnmarshalJSON never fails, since an error that cannot be read is still an error.
func (p *problem) UnmarshalJSON(data []byte) error {
	var object struct {
		Message string          `json:"message"`
		Type    string          `json:"type"`
		Code    json.RawMessage `json:"code"`
	}
	if json.Unmarshal(data, &object) == nil {
		*p = problem{message: object.Message, code: jsonText(object.Code), kind: object.Type}
	} else {
		p.message = jsonText(data)
	}
	return nil
}

// jsonText is a string's content, nothing for null, and any other value as it was written.
func jsonText(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

// readProblem reads the body of an HTTP error, in any of the services' envelopes.
func readProblem(body []byte) problem {
	var envelope struct {
		Error  problem         `json:"error"`
		Detail json.RawMessage `json:"detail"`
	}
	if json.Unmarshal(body, &envelope) != nil {
		return problem{message: string(body)}
	}
	envelope.Error.message = cmp.Or(jsonText(envelope.Detail), envelope.Error.message)
	return envelope.Error
}

func (p problem) is(names ...string) bool {
	return slices.Contains(names, p.code) || slices.Contains(names, p.kind)
}

// cause prefers what the service said to its status, since a 429 can mean "slow down" or "pay up".
func (p problem) cause(status int) Cause {
	switch {
	case p.is("insufficient_quota", "billing_hard_limit_reached", "billing_not_active", "billing_error"):
		return CauseQuota
	case p.is("context_length_exceeded", "exceed_context_size_error", "string_above_max_length"),
		strings.HasPrefix(p.message, "prompt is too long"):
		return CauseTooLong
	case p.is("rate_limit_error", "overloaded_error"):
		return CauseBusy
	}
	return causeOfStatus(status)
}

// isRefusal reports whether a safety system, and not a fault, is behind the error.
func (p problem) isRefusal() bool {
	return p.is("moderation_blocked", "content_policy_violation", "content_filter") || strings.Contains(p.message, "safety system")
}

// storable makes a service's text fit both databases and a limit in characters.
func storable(text string, limit int) string {
	runes := []rune(strings.ReplaceAll(text, "\x00", ""))
	return string(runes[:min(len(runes), limit)])
}
