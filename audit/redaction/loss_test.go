package redaction_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/audit/redaction"
)

func TestALossHidesWhatCanNoLongerBeRead(t *testing.T) {
	for name, row := range map[string]struct{ now, was, text, want string }{
		"a name": {
			now: "I am and I use a cane", was: "I am Marla Lopez and I use a cane",
			text: "I am Marla Lopez, and I use a cane.", want: "I am [redacted] and I use a cane.",
		},
		"a name that was corrected": {
			now: "I am and I use a cane", was: "I am María López and I use a cane",
			text: "I am MARÍA López and I use a cane", want: "I am [redacted] and I use a cane",
		},
		"half a word": {now: "write to sam today please", was: "write to sam@mail.example today please", text: "write to sam@mail.example today please", want: "write to [redacted] today please"},
		"a word that still stands elsewhere": {
			now: "I live in for now. Leeds is a city", was: "I live in Leeds for now. Leeds is a city",
			text: "I live in Leeds for now.", want: "I live in [redacted] for now.",
		},
		"a copy that the member had redacted": {
			now: "I am and I use a cane", was: "I am Marla Lopez and I use a cane",
			text: "I am [redacted] Lopez and I use a cane", want: "I am [redacted] and I use a cane",
		},
		"an image that cannot be read": {was: "All that was typed", text: "All that\nwas typed", want: "[redacted]"},
		"a text from elsewhere":        {was: "All that was typed", text: "That was another matter", want: "That was another matter"},
		"paint over no word":           {now: "one two three", was: "one two three", text: "One, two\n\nthree!", want: "One, two\n\nthree!"},
	} {
		assert.Equal(t, row.want, redaction.NewLoss(row.now, row.was).Text(row.text), name)
	}
}
