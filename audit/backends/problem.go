package backends

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// maxNote bounds, in characters, what is kept of a service's remarks.
const maxNote = 4_000

// problem is a service's "error" member, which may be a string or an object whose code is a string, a number or null.
type problem struct{ message, code, kind, parameter string }

// UnmarshalJSON never fails, since an error that cannot be read is still an error.
func (p *problem) UnmarshalJSON(data []byte) error {
	var object struct{ Message, Type, Code, Param json.RawMessage }
	if json.Unmarshal(data, &object) == nil {
		*p = problem{message: jsonText(object.Message), code: jsonText(object.Code), kind: jsonText(object.Type), parameter: jsonText(object.Param)}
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
		Error          problem
		Detail, Errors json.RawMessage
	}
	if json.Unmarshal(body, &envelope) != nil {
		return problem{message: string(body)}
	}
	p := envelope.Error
	if p == (problem{}) {
		_ = p.UnmarshalJSON(body) // Mistral has no envelope.
	}
	// AUTOMATIC1111's "error" is only the name of an exception.
	p.message = cmp.Or(jsonText(envelope.Detail), jsonText(envelope.Errors), p.message)
	return p
}

func (p problem) is(names ...string) bool {
	return slices.Contains(names, p.code) || slices.Contains(names, p.kind)
}

// says reports whether the message holds any of the phrases, which are in lower case.
func (p problem) says(phrases ...string) bool {
	message := strings.ToLower(p.message)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(message, phrase) })
}

// cause prefers what the service said to its status, since a 429 can mean "slow down" or "pay up".
func (p problem) cause(status int) Cause {
	switch {
	case p.is("insufficient_quota", "billing_hard_limit_reached", "billing_not_active", "billing_error", "credit_balance_exhausted"),
		p.says("credit balance is too low", "reached your specified api usage limits"):
		return CauseQuota
	case p.is("context_length_exceeded", "exceed_context_size_error", "string_above_max_length"),
		p.says("prompt is too long", "maximum context length"):
		return CauseTooLong
	case p.is("rate_limit_error", "overloaded_error", "insufficient_system_resource"):
		return CauseBusy
	case status == 0 && p.is("invalid_request_error"):
		return CauseRejected
	}
	return causeOfStatus(status)
}

// isRefusal reports whether a safety system, and not a fault, is behind the error.
func (p problem) isRefusal() bool {
	return p.is("moderation_blocked", "content_policy_violation", "content_filter", "invalid_prompt", "cyber_policy", "bio_policy") ||
		p.says("safety system", "content filtering policy", "content management policy", "flagged as sensitive",
			"flagged for possible", "violating our usage policy", "content exists risk")
}

var identifier = regexp.MustCompile(`\w+`)

// rejected is the first of the sent settings that the error names, if any. Only OpenAI has a field for it.
func (p problem) rejected(sent settings) string {
	for _, word := range identifier.FindAllString(cmp.Or(p.parameter, p.message), -1) {
		if word == "thinking" || word == "reasoning" { // As Ollama calls it.
			word = "reasoning_effort"
		}
		if _, found := sent[word]; found {
			return word
		}
	}
	return ""
}

// storable makes a service's text fit both databases and a limit in characters.
func storable(text string, limit int) string {
	runes := []rune(strings.ReplaceAll(text, "\x00", ""))
	return string(runes[:min(len(runes), limit)])
}
