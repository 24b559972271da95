package transcripts_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/transcripts"
	"auditorium/internal/testenv"
	"auditorium/models"
)

func TestRealExportsGiveTheirKnownCounts(t *testing.T) {
	type counts struct{ user, assistant, images, abandonedImages, context, empty int }
	for name, want := range map[string]counts{
		"chatgpt-custom-instructions.json":     {user: 1, assistant: 1, context: 1},
		"chatgpt-old-system-instructions.json": {user: 2, assistant: 2, context: 1},
		"chatgpt-branches-images.json":         {user: 7, assistant: 7, images: 7, abandonedImages: 2},
		"claude-conversations.json":            {user: 5, assistant: 5, empty: 2},
		"openwebui-chat.json":                  {user: 1, assistant: 1},
	} {
		t.Run(name, func(t *testing.T) {
			content, err := os.ReadFile(testenv.Sample(t, "chats", name))
			require.NoError(t, err)
			export := read(t, string(content))
			require.Len(t, export.chats, 1)
			chat := export.chats[0]

			got := counts{context: len(chat.Context), empty: export.SkippedBy[transcripts.ReasonEmpty]}
			for _, turn := range chat.Turns {
				assert.NotEmpty(t, turn.Text)
				assert.NotContains(t, turn.Text, "Be terse")
				assert.NotRegexp(t, `[\x{E200}-\x{E206}]`, turn.Text)
				if got.images += len(turn.Images); turn.Role == models.SpeakerUser {
					got.user++
				} else {
					got.assistant++
				}
			}
			for _, branch := range chat.Branches {
				for _, turn := range branch.Turns {
					got.abandonedImages += len(turn.Images)
				}
			}
			assert.Equal(t, want, got)
			assert.Zero(t, chat.UnknownParts)
			assert.Empty(t, chat.Warnings)
		})
	}
}
