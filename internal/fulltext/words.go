// Package fulltext is the full-text index, on SQLite's FTS5 or PostgreSQL's GIN. Text is split and normalised here,
// so both databases find the same things. It knows nothing of who may see what: callers narrow matches with their scopes.
package fulltext

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// maxWord is in characters. It keeps a word well inside PostgreSQL's 2 KB.
const maxWord = 64

// class is a kind of character. A word ends where the class changes, so "gpt4" and "GPT-4" are the same two words.
type class int

const (
	separator class = iota
	letter
	digit
	// unspaced scripts do not mark where words end, and are indexed as overlapping pairs of characters.
	unspaced
)

// Words splits text into the words that are indexed: in lower case, without accents, and Chinese, Japanese, Korean
// and Thai as each pair of neighbouring characters followed by the last one alone.
func Words(text string) []string {
	var (
		words   []string
		run     []rune
		current class
	)
	for _, c := range fold(text) + " " {
		next := classOf(c, current)
		if next != current {
			words, run, current = appendRun(words, run, current), run[:0], next
		}
		run = append(run, c)
	}
	return words
}

func appendRun(words []string, run []rune, of class) []string {
	switch of {
	case letter, digit:
		words = append(words, string(run[:min(len(run), maxWord)]))
	case unspaced:
		for i := range run {
			words = append(words, string(run[i:min(i+2, len(run))]))
		}
	case separator:
	}
	return words
}

func classOf(c rune, previous class) class {
	switch {
	case unicode.IsMark(c):
		return previous
	case unicode.IsDigit(c):
		return digit
	case !unicode.IsLetter(c):
		return separator
	case c == 'ー' || c > unicode.MaxLatin1 && unicode.In(c,
		unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return unspaced
	}
	return letter
}

// fold removes the differences that people do not type into a search box.
func fold(text string) string {
	return norm.NFC.String(strings.Map(plain, cases.Fold().String(norm.NFKD.String(text))))
}

// plain drops accents, optional vowel signs and invisible characters. Marks that spell a word, as in Hindi or kana, stay.
func plain(c rune) rune {
	const struck, unstruck = "øłđħıةى", "oldhiهي"
	switch {
	case c <= unicode.MaxASCII:
		return c
	case c == 'ـ', unicode.In(c, unicode.Cf, unicode.Variation_Selector), c < 'ऀ' && unicode.IsMark(c):
		return -1
	}
	if before, _, found := strings.Cut(struck, string(c)); found {
		return []rune(unstruck)[len([]rune(before))]
	}
	return c
}
