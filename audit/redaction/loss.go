package redaction

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"auditorium/models"
)

// Loss is the words that went from an image when part of it was blacked out. It works from what can still be read and
// not from where the paint fell, so a word that was misread, corrected or typed goes too.
type Loss struct{ was, is phrases }

// phrases holds every run of one, two and three words of a text, folded.
type phrases map[string]bool

var unspaced = regexp.MustCompile(`\S+`)

// word is a stretch of text without spaces, and its letters and digits.
type word struct {
	start, end int
	key        string
}

// NewLoss compares what can be read in an image now with each version of the text that it had.
func NewLoss(now string, earlier ...string) Loss {
	loss := Loss{was: phrases{}, is: phrases{}}
	loss.is.add(now)
	for _, text := range earlier {
		loss.was.add(text)
	}
	return loss
}

// Evidence returns a copy in which the texts that came from the image lack the lost words.
func (l Loss) Evidence(e models.Evidence) models.Evidence {
	e.Turns, e.Images, e.Context = slices.Clone(e.Turns), slices.Clone(e.Images), slices.Clone(e.Context)
	for _, text := range texts(&e) {
		if text != &e.Model {
			*text = l.Text(*text)
		}
	}
	return e
}

// Text puts Mark for each run of lost words. A text that did not come from the image is left alone.
func (l Loss) Text(text string) string {
	words := wordsOf(text)
	if !l.was.isSourceOf(words) {
		return text
	}
	var out strings.Builder
	written, hiding := 0, false
	for i, w := range words {
		// A word that still stands elsewhere in the image is told from this one by its neighbours.
		lost := l.was[w.key] && !l.is[w.key] || l.was.hasPairAt(words, i) && !l.is.hasPairAt(words, i)
		if lost && !hiding {
			out.WriteString(text[written:w.start] + Mark)
		}
		if hiding = lost; lost {
			written = w.end
		}
	}
	return repeatedMarks.ReplaceAllString(out.String()+text[written:], Mark)
}

var repeatedMarks = regexp.MustCompile(`(?:` + regexp.QuoteMeta(Mark) + ` )+` + regexp.QuoteMeta(Mark))

func wordsOf(text string) []word {
	var words []word
	for _, span := range unspaced.FindAllStringIndex(text, -1) {
		key := strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return unicode.ToLower(r)
			}
			return -1
		}, strings.ReplaceAll(text[span[0]:span[1]], Mark, ""))
		if key != "" {
			words = append(words, word{span[0], span[1], key})
		}
	}
	return words
}

func (p phrases) add(text string) {
	words := wordsOf(text)
	for i := range words {
		for length := 1; length <= 3; length++ {
			if run := runAt(words, i, length); run != "" {
				p[run] = true
			}
		}
	}
}

// isSourceOf is true of words that share a run of three with the phrases, or that are all among them.
func (p phrases) isSourceOf(words []word) bool {
	all := true
	for i, w := range words {
		if p[runAt(words, i, 3)] {
			return true
		}
		all = all && p[w.key]
	}
	return all
}

func (p phrases) hasPairAt(words []word, i int) bool {
	return p[runAt(words, i-1, 2)] || p[runAt(words, i, 2)]
}

// runAt is empty where the words run out.
func runAt(words []word, start, length int) string {
	if start < 0 || start+length > len(words) {
		return ""
	}
	keys := make([]string, length)
	for i := range keys {
		keys[i] = words[start+i].key
	}
	return strings.Join(keys, " ")
}
