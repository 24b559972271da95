package redaction

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// folded is text with the differences taken out that a reader would look past.
type folded struct {
	text string
	// origin and limit give, for each byte of text, where its character starts and ends in the original.
	origin, limit []int
}

func (f folded) end(offset int) int { return f.limit[offset-1] }

func fold(original string) folded {
	var (
		f     folded
		text  []byte
		caser = cases.Fold()
	)
	for start := 0; start < len(original); {
		r, size := utf8.DecodeRuneInString(original[start:])
		end, before := start+size, len(text)
		if r < utf8.RuneSelf {
			text = appendFolded(text, unicode.ToLower(r))
		} else {
			for _, part := range caser.String(norm.NFKD.String(string(r))) {
				text = appendFolded(text, part)
			}
		}
		for range len(text) - before {
			f.origin, f.limit = append(f.origin, start), append(f.limit, end)
		}
		if unicode.Is(unicode.Mn, r) && len(text) > 0 {
			f.limit[len(text)-1] = end // An accent goes with its letter.
		}
		start = end
	}
	f.text = string(text)
	return f
}

func appendFolded(text []byte, r rune) []byte {
	switch {
	case r == '*', r == '`', r == '\\', unicode.In(r, unicode.Mn, unicode.Cf): // Markdown, accents, invisible characters.
		return text
	case unicode.IsSpace(r):
		if len(text) > 0 && text[len(text)-1] == ' ' {
			return text
		}
		r = ' '
	case unicode.Is(unicode.Pd, r):
		r = '-'
	case strings.ContainsRune("‘’ʼ", r):
		r = '\''
	case r == 'ı':
		r = 'i'
	}
	return utf8.AppendRune(text, r)
}

// insideWord reports whether offset falls between two letters or digits of a script that puts spaces between words.
func insideWord(text string, offset int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:offset])
	after, _ := utf8.DecodeRuneInString(text[offset:])
	return spacedLetter(before) && spacedLetter(after)
}

func spacedLetter(r rune) bool {
	return unicode.In(r, unicode.L, unicode.N, unicode.Mc) && !unicode.In(r,
		unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan)
}
