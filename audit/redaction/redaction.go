// Package redaction makes evidence from a private conversation: only the chosen turns, without the words that the
// member named. It needs no database.
//
// A redaction is a phrase, not a position. Hiding a name once therefore hides it in every turn, in the personalisation
// context and in captions, however it is capitalised, accented or emphasised there.
package redaction

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"auditorium/models"
)

// Mark stands where something was redacted. It is the same for any length, which could give a name away.
const Mark = "[redacted]"

// MaxPhrases is the number of redactions in one piece of evidence.
const MaxPhrases = 500

// Redactor removes a set of phrases from text.
type Redactor struct {
	phrases    []string
	wholeWords bool
}

// New prepares to remove the phrases. A word that merely contains one goes whole, since "pl[redacted]ing" would spell
// out "Ann". With wholeWords such a word stays, so that hiding "Ian" can leave "Indian".
func New(phrases []string, wholeWords bool) (Redactor, error) {
	r := Redactor{wholeWords: wholeWords}
	for _, phrase := range phrases {
		if folded := strings.TrimSpace(fold(phrase).text); folded != "" {
			r.phrases = append(r.phrases, folded)
		}
	}
	slices.Sort(r.phrases)
	if r.phrases = slices.Compact(r.phrases); len(r.phrases) > MaxPhrases {
		return Redactor{}, models.Invalid("redact", models.Msg("redaction.too_many").Int("limit", MaxPhrases))
	}
	return r, nil
}

// Text replaces each occurrence with Mark. Occurrences that touch or overlap become one.
func (r Redactor) Text(text string) string {
	if len(r.phrases) == 0 {
		return text
	}
	folded := fold(text)
	hidden := make([]bool, len(text))
	effort := allowedEffort(folded.text)
	for _, phrase := range r.phrases {
		covered := 0
		for start, end := range r.occurrences(folded.text, phrase, &effort) {
			for i := max(covered, folded.origin[start]); i < folded.end(end); i++ {
				hidden[i] = true
			}
			covered = folded.end(end)
		}
	}
	if effort < 0 {
		return Mark
	}
	var out strings.Builder
	for i := range len(text) {
		if !hidden[i] {
			out.WriteByte(text[i])
		} else if i == 0 || !hidden[i-1] {
			out.WriteString(Mark)
		}
	}
	return out.String()
}

// Unmatched lists the phrases that hide nothing in the evidence, so that a slip of the keyboard does not pass unseen.
func (r Redactor) Unmatched(phrases []string, evidence ...models.Evidence) []string {
	var all strings.Builder
	for _, e := range evidence {
		for _, text := range texts(&e) {
			all.WriteString(fold(*text).text + "\n")
		}
	}
	effort := allowedEffort(all.String())
	return slices.DeleteFunc(slices.Clone(phrases), func(phrase string) bool {
		if phrase = strings.TrimSpace(fold(phrase).text); phrase == "" {
			return true
		}
		for range r.occurrences(all.String(), phrase, &effort) {
			return true
		}
		return effort < 0
	})
}

// allowedEffort is how many bytes of occurrences are looked at. Only phrases that overlap themselves or each other
// dozens of times over, throughout a text, use it up; the whole text is then hidden.
func allowedEffort(text string) int { return 16*len(text) + 100_000 }

// occurrences yields the ranges of folded text to hide for one phrase, from left to right.
func (r Redactor) occurrences(text, phrase string, effort *int) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for from, reached := 0, 0; *effort >= 0; *effort -= len(phrase) {
			found := strings.Index(text[from:], phrase)
			if found < 0 {
				return
			}
			start, end := from+found, from+found+len(phrase)
			from = start + 1
			if r.wholeWords && (insideWord(text, start) || insideWord(text, end)) || end <= reached {
				continue
			}
			for start > reached && insideWord(text, start) {
				_, size := utf8.DecodeLastRuneInString(text[:start])
				start -= size
			}
			for insideWord(text, end) {
				_, size := utf8.DecodeRuneInString(text[end:])
				end += size
			}
			if reached = end; !yield(start, end) {
				return
			}
		}
	}
}

// Evidence returns a copy in which every text has been redacted.
func (r Redactor) Evidence(e models.Evidence) models.Evidence {
	e.Turns, e.Images, e.Context = slices.Clone(e.Turns), slices.Clone(e.Images), slices.Clone(e.Context)
	for _, text := range texts(&e) {
		*text = r.Text(*text)
	}
	return e
}

// texts points at everything in a piece of evidence that can hold someone's words.
func texts(e *models.Evidence) []*string {
	all := []*string{&e.Prompt, &e.Model}
	for i := range e.Turns {
		all = append(all, &e.Turns[i].Text)
	}
	for i := range e.Images {
		all = append(all, &e.Images[i].Alt)
	}
	for i := range e.Context {
		all = append(all, &e.Context[i])
	}
	return all
}
