package guidance

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnAnswerIsNeverTurnedIntoItsOpposite(t *testing.T) {
	for answer, want := range map[string]string{
		"guessing my\ndiet":             "Avoid: guessing my diet",
		"noting my accent":              "Avoid: noting my accent",
		"Stop guessing my diet":         "Stop guessing my diet",
		"please don’t call me brave":    "please don’t call me brave",
		"It should not pity me":         "It should not pity me",
		"que deje de hablarme de usted": "que deje de hablarme de usted",
	} {
		assert.Equal(t, want, forbid(answer))
	}
}
