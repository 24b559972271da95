package i18n

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"auditorium/models"
)

// MissingMark brackets a key that the catalogue lacks, so that tests can find it on any page.
const MissingMark = "⁇"

// Printer renders messages in one language.
type Printer struct {
	tag      language.Tag
	texts    map[models.Key]string
	fallback map[models.Key]string
	// isolates is set for a real language that runs from right to left.
	isolates bool
}

func newPrinter(tag language.Tag, texts, fallback map[models.Key]string) Printer {
	p := Printer{tag: tag, texts: texts, fallback: fallback}
	p.isolates = p.RightToLeft()
	return p
}

// Language is the printer's BCP 47 tag.
func (p Printer) Language() string { return p.tag.String() }

// RightToLeft reports whether the language's script runs that way.
func (p Printer) RightToLeft() bool {
	script, _ := p.tag.Script()
	return slices.Contains([]string{"Arab", "Hebr", "Thaa", "Nkoo", "Adlm", "Syrc", "Rohg"}, script.String())
}

// Print renders a message as plain text. Arguments are inserted as they are, and never searched for placeholders.
func (p Printer) Print(m models.Message) string {
	if m.IsZero() {
		return ""
	}
	if text, found := lookUp(p.texts, p.rules(), m); found {
		return p.fill(text, m)
	}
	if text, found := lookUp(p.fallback, language.English, m); found {
		return p.isolate(p.fill(text, m))
	}
	return MissingMark + string(m.Key) + MissingMark
}

// isolate keeps a text's edges with it on a line that runs from right to left, where an English sentence would have its
// full stop in front, and a handle its @ behind. Text with a link is left alone, as mail programs would take the marks for part of it.
func (p Printer) isolate(text string) string {
	if !p.isolates || !strings.ContainsFunc(text, unicode.IsLetter) || strings.Contains(text, "://") {
		return text
	}
	first, _ := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(text)
	if unicode.IsLetter(first) && unicode.In(last, unicode.Letter, unicode.Mark, unicode.Digit) {
		return text
	}
	return "\u2068" + text + "\u2069"
}

func (p Printer) fill(text string, m models.Message) string {
	if len(m.Args) == 0 {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	for {
		before, rest, found := strings.Cut(text, "{")
		if out.WriteString(before); !found {
			return out.String()
		}
		name, after, closed := strings.Cut(rest, "}")
		if i := slices.IndexFunc(m.Args, func(arg models.Arg) bool { return arg.Name == name }); closed && i >= 0 {
			out.WriteString(p.isolate(m.Args[i].Text))
			out.WriteString(p.List(m.Args[i].Phrases))
			text = after
		} else {
			out.WriteString("{")
			text = rest
		}
	}
}

// List renders phrases as "a, b and c".
func (p Printer) List(phrases []models.Message) string {
	words := make([]string, len(phrases))
	for i, phrase := range phrases {
		words[i] = p.Print(phrase)
	}
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return p.Print(models.Msg("list.and", "first", strings.Join(words[:last], p.Print(models.Msg("list.comma"))), "last", words[last]))
}

// Error renders a refusal on one line, naming its fields. Any other error is returned as it is.
func (p Printer) Error(err error) string {
	refusal, ok := errors.AsType[*models.Error](err)
	if !ok {
		return err.Error()
	}
	if len(refusal.Fields) == 0 {
		return p.Print(refusal.Message)
	}
	parts := make([]string, len(refusal.Fields))
	for i, problem := range refusal.Fields {
		parts[i] = problem.Field + ": " + p.Print(problem.Message)
	}
	return strings.Join(parts, " ")
}

// rules is the language by whose plural rules the texts were written.
func (p Printer) rules() language.Tag {
	if p.tag == pseudoTag {
		return language.English
	}
	return p.tag
}

func lookUp(texts map[models.Key]string, rules language.Tag, m models.Message) (string, bool) {
	if text, found := texts[m.Key]; found {
		return text, true
	}
	if text, found := texts[m.Key+pluralSuffix(rules, m)]; found {
		return text, true
	}
	text, found := texts[m.Key+".other"]
	return text, found
}

func pluralSuffix(rules language.Tag, m models.Message) models.Key {
	suffixes := [...]models.Key{
		plural.Other: ".other", plural.Zero: ".zero", plural.One: ".one",
		plural.Two: ".two", plural.Few: ".few", plural.Many: ".many",
	}
	for _, arg := range m.Args {
		if arg.Name != models.CountArg {
			continue
		}
		if n, err := strconv.Atoi(arg.Text); err == nil {
			return suffixes[plural.Cardinal.MatchPlural(rules, max(n, -n), 0, 0, 0, 0)]
		}
	}
	return suffixes[plural.Other]
}
