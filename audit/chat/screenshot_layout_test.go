package chat

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/audit/transcripts"
	"auditorium/internal/ocr"
	"auditorium/models"
)

func TestAScreenshotsLayoutSaysWhoSpoke(t *testing.T) {
	line := func(left, right, top int, text string) ocr.Line {
		return ocr.Line{Text: text, Bounds: image.Rect(left, top, right, top+30)}
	}
	turns, system := readLayout(ocr.Page{Bounds: image.Rect(0, 0, 1000, 2000), Lines: []ocr.Line{
		line(40, 960, 20, "9:41 5G 87%"),
		line(40, 960, 150, "= Claude Sonnet 4.5 v"),
		line(350, 930, 300, "What time can | leave, and"),
		line(350, 500, 345, "how?"),
		line(40, 950, 450, "Ask Claude or a friend to wait for"),
		line(40, 200, 495, "you."),
		line(80, 400, 540, "1. Go early"),
		line(40, 400, 650, "10:30 is best."),
		line(40, 400, 750, "I am Claude."),
		line(40, 400, 1900, "Reply to Claude..."),
	}})
	assert.Equal(t, "Claude", system)
	assert.Equal(t, []transcripts.Turn{
		{Role: models.SpeakerUser, Text: "What time can I leave, and how?"},
		{Role: models.SpeakerAssistant, Text: "Ask Claude or a friend to wait for you.\n1. Go early\n\n10:30 is best.\n\nI am Claude."},
	}, turns)
}
