package models

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Limits on what people write, in characters.
const (
	MaxTitle = 200
	MaxText  = 20_000
	MaxTurn  = 200_000
	// MaxTurns is the number of turns in one piece of evidence.
	MaxTurns = 2_000
	// MaxLinks is the number of descriptions that one request can link.
	MaxLinks = 500
	// MaxReportLinks is the number of reports that one request can link.
	MaxReportLinks = 2_000
)

// Problems collects everything that is wrong with an input, so that a form can show it all at once.
type Problems struct{ fields []FieldError }

// Add records a problem with one field.
func (p *Problems) Add(field string, m Message) {
	p.fields = append(p.fields, FieldError{Field: field, Message: m})
}

// Required is Optional for a field that may not be blank.
func (p *Problems) Required(field, text string, limit int) string {
	text = p.Optional(field, text, limit)
	if text == "" {
		p.Add(field, Msg("error.required"))
	}
	return text
}

// Optional checks a field of text, and returns it trimmed, with line ends as "\n".
func (p *Problems) Optional(field, text string, limit int) string {
	return p.Verbatim(field, strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")), limit)
}

// Verbatim checks text whose every character matters, such as a turn of a conversation.
func (p *Problems) Verbatim(field, text string, limit int) string {
	if !Storable(text) {
		p.Add(field, Msg("error.not_text"))
	} else if length := utf8.RuneCountInString(text); length > limit {
		p.Add(field, Msg("error.too_long").Int("limit", limit).Int("length", length))
	}
	return text
}

// Between checks a number.
func (p *Problems) Between(field string, value, least, most int) {
	if value < least || value > most {
		p.Add(field, Msg("error.range").Int("least", least).Int("most", most))
	}
}

// Err is nil when nothing was wrong.
func (p *Problems) Err() error {
	switch len(p.fields) {
	case 0:
		return nil
	case 1:
		return Invalid(p.fields[0].Field, p.fields[0].Message)
	}
	return &Error{Kind: KindInvalid, Message: Msg("error.several").Count(len(p.fields)), Fields: p.fields}
}

// OneOf records a problem unless value is one of the choices.
func OneOf[T ~string](p *Problems, field string, value T, choices []T) {
	if slices.Contains(choices, value) {
		return
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	p.Add(field, Msg("error.one_of", "choices", strings.Join(names, ", ")))
}

// Links is the ids without repeats, or a refusal if that leaves more than the limit.
func Links(field string, ids []ID, limit int) ([]ID, error) {
	var distinct []ID
	seen := map[ID]bool{}
	for _, id := range ids {
		if !seen[id] {
			seen[id], distinct = true, append(distinct, id)
		}
		if len(distinct) > limit {
			return nil, Invalid(field, Msg("error.too_many").Int("limit", limit))
		}
	}
	return distinct, nil
}

// Storable reports whether both databases can hold the text: PostgreSQL takes neither NUL nor broken UTF-8.
func Storable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsRune(text, 0)
}
