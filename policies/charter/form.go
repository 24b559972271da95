package charter

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"auditorium/models"
)

// Patch is the merge patch that a filled-in form amounts to. It holds only what differs from this charter.
// answers gives what was sent for a setting's Field.
func (c Charter) Patch(answers func(field string) []string) (json.RawMessage, error) {
	patch := []byte("{}")
	var problems models.Problems
	for _, setting := range c.Settings() {
		given := set(answers(setting.Path.Field()))
		for i, text := range given {
			given[i] = tidyText(problems.Verbatim(setting.Path.Field(), text, models.MaxTurn))
		}
		// A browser sends nothing for checkboxes of which none is ticked.
		if slices.Equal(given, setting.Values) || len(given) == 0 && setting.Input != InputMany {
			continue
		}
		value, err := setting.encode(&problems, given)
		if err != nil {
			return nil, err
		}
		if value, err = nest(setting.Path, value); err != nil {
			return nil, err
		}
		if patch, err = jsonpatch.MergeMergePatches(patch, value); err != nil {
			return nil, err
		}
	}
	return patch, problems.Err()
}

func (s Setting) encode(problems *models.Problems, given []string) (json.RawMessage, error) {
	switch s.Input {
	case InputMany:
		return json.Marshal(given)
	case InputLinks:
		return json.Marshal(LinksIn(given[0]))
	case InputFlag:
		return json.Marshal(given[0] == "true")
	case InputNumber:
		number, err := strconv.Atoi(given[0])
		if err != nil {
			problems.Add(s.Path.Field(), models.Msg("error.range").Int("least", s.Least).Int("most", s.Most))
		}
		return json.Marshal(number)
	default:
		return json.Marshal(given[0])
	}
}

// LinesOf writes links as the form takes them: one to a line, the address last.
func LinesOf(links []SupportLink) string {
	lines := make([]string, len(links))
	for i, link := range links {
		lines[i] = link.Label + " " + link.URL
	}
	return strings.Join(lines, "\n")
}

// LinksIn reads what LinesOf writes.
func LinksIn(text string) []SupportLink {
	links := []SupportLink{}
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			last := len(words) - 1
			// An address that stands alone is its own label.
			links = append(links, SupportLink{Label: strings.Join(words[:max(last, 1)], " "), URL: words[last]})
		}
	}
	return links
}
