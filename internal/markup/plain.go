package markup

import (
	"strings"
	"unicode"
)

// isPlain is true of one paragraph in which nothing could be read as Markdown or as a link. Most writing is, and needs no parser.
func isPlain(text string) bool {
	previous := ' '
	for i, r := range text {
		switch {
		case i == 0 && !unicode.IsLetter(r), (previous == '.' || previous == ':') && r != ' ' && r != '.':
			return false
		case !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !strings.ContainsRune(` .,:;?!'"()%-‘’“”–—…¿¡،؟。，`, r):
			return false
		}
		previous = r
	}
	return previous != ' '
}

// Words is the plain text of a member's Markdown.
func Words(text string) string {
	if isPlain(text) && !strings.Contains(text, "  ") {
		return text
	}
	return PlainText(Markdown(text))
}
