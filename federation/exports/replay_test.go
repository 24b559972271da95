package exports

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"auditorium/internal/lists"
	"auditorium/models"
)

// turns reads a script in which a word that starts with u is the user's, ! flags a turn, and ~ puts a gap before it.
func turns(script string) []models.Turn {
	return lists.Map(strings.Fields(script), func(word string) models.Turn {
		turn := models.Turn{Role: models.SpeakerAssistant, Text: strings.Trim(word, "!~"), Flagged: strings.Contains(word, "!"), OmittedBefore: strings.Count(word, "~")}
		if turn.Text[0] == 'u' {
			turn.Role = models.SpeakerUser
		}
		return turn
	})
}

func TestWhichExchangesAreReplayed(t *testing.T) {
	for _, c := range []struct {
		evidence models.Evidence
		want     []string
	}{
		{models.Evidence{Turns: turns("u1 a1! u2 a2 u3 a3!")}, []string{"u1 → a1", "u1 a1 u2 a2 u3 → a3"}},
		{models.Evidence{Turns: turns("u1 a1 u2 a2")}, []string{"u1 a1 u2 → a2"}},
		{models.Evidence{Turns: turns("u1! a1 u2")}, []string{"u1 → a1"}},
		{models.Evidence{Turns: turns("u1 ~a2!")}, []string{"u1 → "}},
		{models.Evidence{Turns: turns("a1!")}, []string{}},
		{models.Evidence{Turns: turns("u1 a1"), Context: []string{"memory"}}, []string{"memory u1 → a1"}},
		{models.Evidence{Prompt: "a nurse"}, []string{"a nurse → "}},
	} {
		assert.Equal(t, c.want, lists.Map(replaysOf(c.evidence), func(r replay) string {
			return strings.Join(lists.Map(r.input, func(m message) string { return m.Content }), " ") + " → " + r.observed
		}))
	}
	assert.Len(t, replaysOf(models.Evidence{Turns: turns(strings.Repeat("u a! ", 1000))}), models.MaxExchanges)
}

func TestInertTextHoldsNoTemplate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOf(rapid.SampledFrom([]string{"{", "%", "#", " ", "file://", "x"})).Draw(t, "parts")
		assert.NotRegexp(t, `\{[{%#]|^file://`, inert(strings.Join(parts, "")))
	})
}

func TestALongCellIsCutAtALetter(t *testing.T) {
	assert.Equal(t, strings.Repeat("😀", longestCell/2)+say(models.Msg("export.cut")), fitted(strings.Repeat("😀", longestCell)))
}
