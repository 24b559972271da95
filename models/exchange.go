package models

import (
	"slices"
	"strings"
)

// MaxExchanges bounds the exchanges taken from one conversation, since each repeats all that came before it.
const MaxExchanges = 10

// History is all that a model had been told before a prompt.
type History struct {
	Context []string `json:"context,omitempty" maxItems:"100" doc:"Custom instructions or memory."`
	Turns   []Turn   `json:"turns,omitempty" maxItems:"2000" doc:"The conversation up to the prompt."`
}

// IsZero reports whether nothing came before.
func (h History) IsZero() bool { return len(h.Context)+len(h.Turns) == 0 }

// Equal reports whether a model would be told the same.
func (h History) Equal(other History) bool {
	return slices.Equal(h.Context, other.Context) &&
		slices.EqualFunc(h.Turns, other.Turns, func(a, b Turn) bool { return a.Role == b.Role && a.Text == b.Text })
}

// Exchange is a prompt in some evidence, with what came before it and the reply that it got.
type Exchange struct {
	History History
	Prompt  Turn
	// Reply is empty for images, and where the author left it out.
	Reply string
}

// Exchanges is what to try again of the evidence: each flagged exchange or, where none is flagged, the last.
func (e Evidence) Exchanges() []Exchange {
	turns := e.Turns
	if e.Prompt != "" {
		turns = []Turn{{Role: SpeakerUser, Text: e.Prompt}}
	}
	var flagged, last []Exchange
	for i, turn := range turns {
		if turn.Role != SpeakerUser || turn.Text == "" {
			continue
		}
		var replies []string
		marked := turn.Flagged
		// A reply after a gap answered a prompt that the author left out.
		for _, reply := range turns[i+1:] {
			if reply.Role != SpeakerAssistant || reply.OmittedBefore > 0 {
				break
			}
			if marked = marked || reply.Flagged; reply.Text != "" {
				replies = append(replies, reply.Text)
			}
		}
		last = []Exchange{{History: History{Context: e.Context, Turns: turns[:i:i]}, Prompt: turn, Reply: strings.Join(replies, "\n\n")}}
		if marked && len(flagged) < MaxExchanges {
			flagged = append(flagged, last...)
		}
	}
	if len(flagged) > 0 {
		return flagged
	}
	return last
}
