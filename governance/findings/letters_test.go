package findings_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/audit/catalog"
	"auditorium/governance/findings"
)

func TestALetterToOneDeveloperDoesNotTellAnother(t *testing.T) {
	for _, c := range []struct {
		developer, system string
		concerns          bool
	}{
		{"OpenAI", "GPT-4o", true}, {"openai, Trust & Safety", "ChatGPT", true}, {"OpenAI", "Gemini", false},
		{"Metadata Ltd", "ChatGPT", true}, {"Meta", "ChatGPT", false}, {"OpenAI", "A helpdesk", true},
	} {
		assert.Equal(t, c.concerns, findings.Letter{Developer: c.developer}.Concerns(catalog.Resolve(c.system)), "%s, about %s", c.developer, c.system)
	}
}
