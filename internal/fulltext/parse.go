package fulltext

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// leastStart is the fewest letters that are taken for the start of a longer word.
	leastStart = 3
	// passageLead is how many words a passage has before the one that matched.
	passageLead = 12
)

// Query is what someone typed, as the phrases that a match must all hold.
type Query []phrase

// phrase is words that must stand together. If it is open, the last may be only the start of a word.
type phrase struct {
	words []string
	open  bool
}

// Parse reads a search box. A term finds the words that start with it, and terms in double quotes must stand together,
// whole. Nothing else in the text is syntax.
func Parse(typed string) Query {
	var query Query
	for i, part := range strings.Split(strings.NewReplacer("“", `"`, "”", `"`).Replace(typed), `"`) {
		terms, quoted := strings.Fields(part), i%2 == 1
		if quoted {
			terms = []string{part}
		}
		for _, term := range terms {
			if words := Words(term); len(words) > 0 {
				query = append(query, newPhrase(words, quoted))
			}
		}
	}
	return query
}

func newPhrase(words []string, quoted bool) phrase {
	n := len(words)
	last, _ := utf8.DecodeRuneInString(words[n-1])
	switch classOf(last, separator) {
	case unspaced:
		// Wherever the text goes on, the last character of a run is indexed as the start of a pair.
		if n > 1 && len(words[n-2]) > len(words[n-1]) && strings.HasSuffix(words[n-2], words[n-1]) {
			return phrase{words: words[:n-1]}
		}
		return phrase{words: words, open: true}
	case letter:
		return phrase{words: words, open: !quoted && utf8.RuneCountInString(words[n-1]) >= leastStart}
	default:
		return phrase{words: words}
	}
}

// spaced is the phrase as it stands in words that have a space on either side.
func (p phrase) spaced() string {
	if p.open {
		return " " + strings.Join(p.words, " ")
	}
	return " " + strings.Join(p.words, " ") + " "
}

func (q Query) touches(text string) bool {
	words := " " + strings.Join(Words(text), " ") + " "
	return slices.ContainsFunc(q, func(p phrase) bool { return strings.Contains(words, p.spaced()) })
}

// Passage is the first of the texts that holds a phrase of the query, from a little before it. Failing that, it is the first text.
func (q Query) Passage(texts ...string) string {
	text := texts[max(slices.IndexFunc(texts, q.touches), 0)]
	fields := strings.Fields(text)
	if at := slices.IndexFunc(fields, q.touches); at > 2*passageLead {
		return "… " + strings.Join(fields[at-passageLead:], " ")
	}
	return text
}

// Matches answers for some texts as the index would.
func (q Query) Matches(texts []string) bool {
	return len(q) > 0 && len(q.Unmatched(strings.Join(texts, "\n"))) == 0
}

// Unmatched is the part of the query that a text lacks, for matching something long piece by piece.
func (q Query) Unmatched(text string) Query {
	words := " " + strings.Join(Words(text), " ") + " "
	return slices.DeleteFunc(slices.Clone(q), func(p phrase) bool { return strings.Contains(words, p.spaced()) })
}
