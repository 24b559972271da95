package redaction_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/redaction"
	"auditorium/internal/testenv"
	"auditorium/models"
)

func TestEndlessOverlapsHideTheWholeText(t *testing.T) {
	phrases := make([]string, redaction.MaxPhrases)
	for i := range phrases {
		phrases[i] = strings.Repeat("a ", i+1)
	}
	redactor, err := redaction.New(phrases, false)
	require.NoError(t, err)
	assert.Equal(t, redaction.Mark, redactor.Text(strings.Repeat("a ", models.MaxTurn/2)+"end"))
	assert.Equal(t, redaction.Mark+" end", redactor.Text("a a a a a a end"))
}

func FuzzRedact(f *testing.F) {
	f.Add("Ánn's *planning*: ann@example.org, +44 20 7946 0000 ﷺ", "ann|7946", false)
	f.Fuzz(func(t *testing.T, text, typed string, wholeWords bool) {
		phrases, evidence := strings.Split(typed, "|"), models.Evidence{Prompt: text}
		testenv.InProportion(t, len(text)+len(typed), 5000, func() {
			redaction.Suggest(evidence)
			if redactor, err := redaction.New(phrases, wholeWords); err == nil {
				redactor.Unmatched(phrases, evidence)
				assert.True(t, !models.Storable(text) || models.Storable(redactor.Text(text)), "a character was cut in two")
			}
		})
	})
}
