package models

import (
	"slices"
	"strconv"
)

// Key names one sentence in the message catalogue.
type Key string

// Message is something to say to a person, before it is put into their language.
type Message struct {
	Key  Key   `json:"key"`
	Args []Arg `json:"args,omitempty"`
}

// Arg fills the placeholder {Name}, either with text that is never interpreted or with a list of other messages.
type Arg struct {
	Name    string    `json:"name"`
	Text    string    `json:"text,omitempty"`
	Phrases []Message `json:"phrases,omitempty"`
}

// CountArg is the argument that selects a plural form.
const CountArg = "count"

// Msg builds a message from a key and alternating argument names and texts.
func Msg(key Key, namesAndTexts ...string) Message {
	m := Message{Key: key}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		m.Args = append(m.Args, Arg{Name: pair[0], Text: pair[len(pair)-1]})
	}
	return m
}

// Count sets {count} and selects the plural form that goes with it.
func (m Message) Count(n int) Message { return m.Int(CountArg, n) }

// Int fills a placeholder with a number.
func (m Message) Int(name string, n int) Message {
	return m.with(Arg{Name: name, Text: strconv.Itoa(n)})
}

// Phrase fills a placeholder with other messages, which are joined as a list ("a, b and c").
func (m Message) Phrase(name string, phrases ...Message) Message {
	return m.with(Arg{Name: name, Phrases: phrases})
}

// IsZero reports whether there is nothing to say.
func (m Message) IsZero() bool { return m.Key == "" }

func (m Message) with(arg Arg) Message {
	m.Args = append(slices.Clip(m.Args), arg)
	return m
}

// Named is the message for an enum's value, kept in the catalogue under "prefix.value".
func Named[V ~string](prefix Key, value V) Message { return Msg(prefix + "." + Key(value)) }
