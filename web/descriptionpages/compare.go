package descriptionpages

import (
	"regexp"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"auditorium/internal/lists"
)

// passage is a run of text that the other side of a comparison has too, or lacks.
type passage struct {
	text    string
	differs bool
}

// A token is a word or any other character, with the space around it. Scripts written without spaces go by the character.
var token = regexp.MustCompile(`\s*(?:[^\s\pP\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]+|\S\pM*)\s*`)

// compare cuts two texts into passages, word by word. Joined again, each side is its text.
func compare(before, after string) (removed, added []passage) {
	left, right := token.FindAllString(before, -1), token.FindAllString(after, -1)
	var l, r int
	for _, change := range coalesce(lcs.DiffLines(lists.Map(left, strings.TrimSpace), lists.Map(right, strings.TrimSpace))) {
		removed = extend(extend(removed, left[l:change.Start], false), left[change.Start:change.End], true)
		added = extend(extend(added, right[r:change.ReplStart], false), right[change.ReplStart:change.ReplEnd], true)
		l, r = change.End, change.ReplEnd
	}
	return extend(removed, left[l:], false), extend(added, right[r:], false)
}

// coalesce joins changes that one token parts: a rewritten sentence shares "the" with the old one only by chance.
func coalesce(changes []lcs.Diff) (joined []lcs.Diff) {
	for _, change := range changes {
		if last := len(joined) - 1; last >= 0 && change.Start-joined[last].End <= 1 {
			joined[last].End, joined[last].ReplEnd = change.End, change.ReplEnd
		} else {
			joined = append(joined, change)
		}
	}
	return joined
}

func extend(passages []passage, tokens []string, differs bool) []passage {
	if len(tokens) == 0 {
		return passages
	}
	return append(passages, passage{text: strings.Join(tokens, ""), differs: differs})
}
