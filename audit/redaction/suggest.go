package redaction

import (
	"regexp"
	"strings"
	"unicode"

	"auditorium/models"
)

// Kind is what a suggestion looks like.
type Kind string

// The kinds of suggestion.
const (
	KindEmail Kind = "email"
	KindPhone Kind = "phone"
)

// Suggestion is a phrase that may identify someone. The member decides.
type Suggestion struct {
	Kind   Kind   `json:"kind" enum:"email,phone"`
	Phrase string `json:"phrase"`
}

var (
	email = regexp.MustCompile(`[\p{Latin}\p{Cyrillic}\p{Greek}\d][\p{Latin}\p{Cyrillic}\p{Greek}\d._%+'-]*@(?:[\p{L}\d-]+\.)+(?:[A-Za-z]{2,}|\p{L}{2,})`)
	phone = regexp.MustCompile(`\+?\(?\p{Nd}(?:[\p{Zs}.()/\p{Pd}]{0,2}\p{Nd}){6,}`)
	// notPhone is dates, spans of years, decimals and round amounts.
	notPhone = regexp.MustCompile(`^\(?(?:\d{4}[-./]\d\d?[-./]\d\d?(?: \d\d?)?|\d\d?[-./]\d\d?[-./]\d{4}(?: \d\d?)?|(?:19|20)\d\d ?[\p{Pd}/] ?(?:19|20)\d\d|\d\d?\.\d+|\d{1,3}(?:[ .]?000)+)$`)
)

// Suggest lists the e-mail addresses and phone numbers in some evidence, each once, in order of appearance.
func Suggest(evidence ...models.Evidence) []Suggestion {
	var suggestions []Suggestion
	seen := map[string]bool{}
	add := func(kind Kind, phrase string) {
		if key := fold(phrase).text; !seen[key] {
			seen[key], suggestions = true, append(suggestions, Suggestion{Kind: kind, Phrase: phrase})
		}
	}
	var all []*string
	for _, e := range evidence {
		e.Model = "" // Versions such as "claude-20241022" look like phone numbers.
		all = append(all, texts(&e)...)
	}
	for _, text := range all {
		for _, address := range email.FindAllString(*text, -1) {
			add(KindEmail, address)
		}
		for _, number := range phone.FindAllString(email.ReplaceAllString(*text, "@"), -1) {
			if !notPhone.MatchString(number) {
				add(KindPhone, withoutOpenBracket(number))
			}
		}
	}
	return suggestions
}

// withoutOpenBracket drops a bracket that opens an aside and not an area code.
func withoutOpenBracket(number string) string {
	if strings.Contains(number, ")") {
		return number
	}
	return strings.TrimLeftFunc(number, func(r rune) bool { return r != '+' && !unicode.IsDigit(r) })
}
