package backends

import (
	"strings"
	"unicode"
)

// thinkTags parts reasoning from the reply where a model writes both as text: <think>…</think>, then the reply.
// A tag counts only at the very start, so a reply that speaks of one is left whole. Tags may be cut across pieces.
type thinkTags struct {
	state   thinkState
	closing string
	// held is what cannot be placed until more has come.
	held string
}

type thinkState int

const (
	beforeText thinkState = iota
	inThinking
	afterThinking
	inReply
)

// maxHeld bounds the blank space that may come before an opening tag.
const maxHeld = 64

func (t *thinkTags) split(piece string) (reasoning, text string) {
	piece, t.held = t.held+piece, ""
	switch t.state {
	case beforeText:
		start := strings.TrimLeftFunc(piece, unicode.IsSpace)
		for opening, closing := range map[string]string{"<think>": "</think>", "[THINK]": "[/THINK]"} {
			if rest, opened := strings.CutPrefix(start, opening); opened {
				t.state, t.closing = inThinking, closing
				return t.split(rest)
			} else if strings.HasPrefix(opening, start) && len(piece) < maxHeld {
				t.held = piece
				return "", ""
			}
		}
	case inThinking:
		if thought, rest, closed := strings.Cut(piece, t.closing); closed {
			t.state = afterThinking
			_, text = t.split(rest)
			return thought, text
		}
		if i := strings.LastIndexByte(piece, t.closing[0]); i >= 0 && strings.HasPrefix(t.closing, piece[i:]) {
			piece, t.held = piece[:i], piece[i:]
		}
		return piece, ""
	case afterThinking:
		if piece = strings.TrimLeftFunc(piece, unicode.IsSpace); piece == "" {
			return "", ""
		}
	case inReply:
	}
	t.state = inReply
	return "", piece
}

// flush gives up what was held, once no more will come.
func (t *thinkTags) flush() (reasoning, text string) {
	if t.state == inThinking {
		return t.held, ""
	}
	return "", t.held
}

// cutUnopenedThinking is for a model whose template writes the opening tag for it. Only the whole reply shows that.
func cutUnopenedThinking(whole string) (reasoning, text string) {
	thought, rest, closed := strings.Cut(whole, "\n</think>\n")
	if !closed || strings.Contains(thought, "<think>") || strings.Contains(thought, "```") {
		return "", whole
	}
	return thought, strings.TrimLeftFunc(rest, unicode.IsSpace)
}
