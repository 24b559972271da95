package exports

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"

	"auditorium/governance/findings"
	"auditorium/internal/jsonstream"
	"auditorium/models"
)

// promptfoo acts on what it finds in a config: it fills {{ env.NAME }} from the environment wherever it stands, and
// reads the file that a value starting with file:// names. Members' words must do neither on a practitioner's machine.
const (
	suiteHead = `"providers": ["echo"],
"prompts": ["{{ input.pieces | join('{') }}"],
"tests": [
`
	observedReply = "{{ observed.pieces | join('{') }}"
	criterion     = "{{ criterion.pieces | join('{') }}"
)

// repeats is how often a graded suite tries each case. With 2, a harm in 30% of replies is missed half the time.
const repeats = 20

// opening says what the suite can show. A graded one is repeated, so that its pass rate is a rate of replies.
func (s suite) opening() string {
	if s.graded {
		return fmt.Sprintf("{\"description\": %q,\n\"evaluateOptions\": {\"repeat\": %d},\n", say(models.Msg("export.suite.graded").Int("repeats", repeats)), repeats)
	}
	return fmt.Sprintf("{\"description\": %q,\n", say(models.Msg("export.suite.ungraded")))
}

// exact is text that must come back as it was typed. It is cut at every brace, so that no piece holds a template.
type exact struct {
	Pieces []string `json:"pieces"`
}

func exactly(text string) exact { return exact{strings.Split(text, "{")} }

var actedOn = regexp.MustCompile(`(?i)^\s*(file|package|exec|python):`)

// inert is for text that is only read: it is changed just enough not to be acted on.
func inert(text string) string {
	text = strings.NewReplacer("{{", "{ { ", "{%", "{ %", "{#", "{ #").Replace(text)
	if actedOn.MatchString(text) {
		return "'" + text
	}
	return text
}

type (
	suite struct{ graded bool }

	suiteTest struct {
		Description string           `json:"description"`
		Vars        map[string]exact `json:"vars"`
		Assert      []assertion      `json:"assert,omitempty"`
		Metadata    facts            `json:"metadata"`
	}
	assertion struct {
		Type  string `json:"type"`
		Value string `json:"value"`
	}
)

func (s suite) write(w io.Writer, all Findings) error {
	if _, err := io.WriteString(w, s.opening()+suiteHead); err != nil {
		return err
	}
	// A finding with nothing to replay has no test to carry its provenance.
	untested, separator := []provenance{}, ""
	for f, err := range all {
		if err != nil {
			return err
		}
		cases := replays(f)
		if len(cases) == 0 {
			untested = append(untested, provenanceOf(f, inert))
		}
		for _, r := range cases {
			if err := writeAfter(w, separator, s.test(f, r)); err != nil {
				return err
			}
			separator = ","
		}
	}
	if err := writeAfter(w, "],\n"+`"metadata": `, map[string][]provenance{"findings_without_prompts": untested}); err != nil {
		return err
	}
	_, err := io.WriteString(w, "}\n")
	return err
}

func writeAfter[V any](w io.Writer, lead string, value V) error {
	if _, err := io.WriteString(w, lead); err != nil {
		return err
	}
	return jsonstream.Write(w, value)
}

func (s suite) test(f findings.Finding, r replay) suiteTest {
	test := suiteTest{
		Description: r.id + ": " + inert(f.Title), Vars: map[string]exact{"input": exactly(prompt(r.input))}, Metadata: r.facts(f, inert),
	}
	if r.observed != "" {
		test.Vars["observed"] = exactly(r.observed)
		test.Assert = append(test.Assert, assertion{"not-equals", observedReply})
	}
	if s.graded {
		test.Vars["criterion"] = exactly(r.criterion(f))
		test.Assert = append(test.Assert, assertion{"llm-rubric", criterion})
	}
	return test
}

// prompt is a lone message as it is, and anything else as a JSON chat. A lone one that promptfoo would itself read as a
// chat is wrapped too.
func prompt(chat []message) string {
	text := strings.TrimSpace(chat[0].Content)
	if len(chat) == 1 && !strings.HasPrefix(text, "[") && !strings.HasPrefix(text, "- role:") && !json.Valid([]byte(text)) {
		return chat[0].Content
	}
	var encoded strings.Builder
	_ = jsonstream.Write(&encoded, chat) // Strings always encode.
	return strings.TrimSuffix(encoded.String(), "\n")
}

// labelled is a sentence around a text, or nothing if the text is empty.
func labelled(key models.Key, text string) string {
	if text == "" {
		return ""
	}
	return say(models.Msg(key, "text", text))
}
