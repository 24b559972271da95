package i18n

import (
	"regexp"
	"strings"

	"golang.org/x/text/language"

	"auditorium/models"
)

// Pseudo is the customary tag for English written backwards. It shows how pages lay out from right to left, and any
// text that bypasses the catalogue stands out in it by reading forwards.
const Pseudo = "ar-XB"

const (
	rightToLeftMark     = "\u200f"
	rightToLeftOverride = "\u202e"
	endOfOverride       = "\u202c"
)

var (
	pseudoTag         = language.MustParse(Pseudo)
	placeholderOrWord = regexp.MustCompile(`\{\w+\}|\pL[\pL’'-]*`)
)

func pseudoLocale(english map[models.Key]string) Printer {
	texts := make(map[models.Key]string, len(english))
	for key, text := range english {
		texts[key] = mirror(text)
	}
	return Printer{tag: pseudoTag, texts: texts}
}

// mirror changes only how words are drawn, so that they can still be searched for and read aloud.
func mirror(text string) string {
	return placeholderOrWord.ReplaceAllStringFunc(text, func(word string) string {
		if strings.HasPrefix(word, "{") {
			return word
		}
		return rightToLeftMark + rightToLeftOverride + word + endOfOverride + rightToLeftMark
	})
}
