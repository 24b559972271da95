package i18n

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"auditorium/models"
)

const (
	countPlaceholder = "{" + models.CountArg + "}"
	notNeeded        = "is not a message of this version, or not a plural form of this language"
)

var placeholder = regexp.MustCompile(`\{\w+\}`)

// faults says what is wrong with each of a language's texts that cannot be used.
func faults(english, other Printer) map[models.Key]string {
	wanted, found := wantedTexts(english, other), map[models.Key]string{}
	for key, text := range other.texts {
		want, needed := wanted[key]
		has, needs := placeholders(text), placeholders(want)
		// A form that stands for one number may spell it out.
		spelledOut := slices.Contains([]string{".zero", ".one", ".two"}, path.Ext(string(key))) &&
			slices.Equal(has, placeholders(strings.ReplaceAll(want, countPlaceholder, "")))
		if !needed {
			found[key] = notNeeded
		} else if !slices.Equal(has, needs) && !spelledOut {
			found[key] = fmt.Sprintf("has %v, and needs %v", has, needs)
		}
	}
	return found
}

// missing is the English of what a language has yet to say.
func missing(english, other Printer) map[models.Key]string {
	wanted := wantedTexts(english, other)
	maps.DeleteFunc(wanted, func(key models.Key, _ string) bool { return other.texts[key] != "" })
	return wanted
}

// wantedTexts is English under the keys that the other language needs: with its own plural forms for each counted
// message, and also for any message with a count that it chose to inflect where English does not.
func wantedTexts(english, other Printer) map[models.Key]string {
	forms := map[models.Key]bool{".other": true}
	for n := range 200 {
		forms[pluralSuffix(other.rules(), models.Msg("").Count(n))] = true
	}
	wanted := maps.Clone(english.texts)
	for key, text := range english.texts {
		stem := models.Key(strings.TrimSuffix(string(key), ".other"))
		counted := stem != key && english.texts[stem+".one"] != ""
		inflected := strings.Contains(text, countPlaceholder) && stem == key && other.texts[key+".other"] != ""
		if counted || inflected {
			delete(wanted, key)
			delete(wanted, stem+".one")
			for form := range forms {
				wanted[stem+form] = text
			}
		}
	}
	return wanted
}

func placeholders(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(text, -1))))
}
