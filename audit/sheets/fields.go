package sheets

import (
	"regexp"
	"slices"
	"strings"
)

// Field is a part of a report that a column can fill.
type Field string

// The fields.
const (
	Observation  Field = "observation"
	System       Field = "system"
	HappenedOn   Field = "happened_on"
	Images       Field = "images"
	Title        Field = "title"
	Harm         Field = "harm"
	Fix          Field = "fix"
	Prompt       Field = "prompt"
	Reply        Field = "reply"
	Conversation Field = "conversation"
	UseCase      Field = "use_case"
	Context      Field = "context"
	Severity     Field = "severity"
	HarmTags     Field = "harm_tags"
	GroupTags    Field = "group_tags"
)

// Fields lists every Field, the most used first.
func Fields() []Field {
	return []Field{Observation, System, HappenedOn, Images, Title, Harm, Fix, Prompt, Reply, Conversation, UseCase, Context, Severity, HarmTags, GroupTags}
}

// wordings are how surveys ask for a field, in English and Spanish. They are narrow, as a wrong guess could offer a column of names.
var wordings = map[Field]*regexp.Regexp{
	Observation: regexp.MustCompile(`what happened|qué (pasó|ocurrió)`),
	System:      regexp.MustCompile(`(which|what) (ai|app|chatbot|tool|system)\b|qué (ia|aplicación)\b|^(ai|ia|app|sistema)$`),
	HappenedOn:  regexp.MustCompile(`^when\b|^date( it happened)?$|cuándo|^fecha$`),
	Images:      regexp.MustCompile(`screenshot|captura|^(image|imagen|imágenes)$`),
	Title:       regexp.MustCompile(`^título$`),
	Harm:        regexp.MustCompile(`^why\b.*(harm|hurt)|por qué.*dañ`),
	Fix:         regexp.MustCompile(`instead|en su lugar`),
	Prompt:      regexp.MustCompile(`what did you (ask|type)|qué (le )?preguntaste`),
	Reply:       regexp.MustCompile(`what did it (say|answer|reply)|qué (te )?respondió`),
}

// suggest matches each field to the heading that is its name, or else to the first that asks for it.
func suggest(headings []string) map[Field]string {
	columns, left := map[Field]string{}, slices.Clone(headings)
	for _, field := range Fields() {
		at := slices.IndexFunc(left, func(h string) bool { return strings.EqualFold(strings.ReplaceAll(h, " ", "_"), string(field)) })
		if wording := wordings[field]; at < 0 && wording != nil {
			at = slices.IndexFunc(left, func(h string) bool { return wording.MatchString(strings.ToLower(h)) })
		}
		if at >= 0 {
			columns[field] = left[at]
			left = slices.Delete(left, at, at+1)
		}
	}
	return columns
}
