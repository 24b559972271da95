package transcripts_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"auditorium/audit/transcripts"
	"auditorium/internal/testenv"
	"auditorium/models"
)

func requireSound(t *testing.T, chat transcripts.Conversation) {
	t.Helper()
	require.LessOrEqual(t, utf8.RuneCountInString(chat.Title), models.MaxTitle)
	require.True(t, models.Storable(chat.Title+chat.Model+strings.Join(chat.SetAside, "")))
	for _, turn := range chat.Turns {
		require.Contains(t, models.Speakers(), turn.Role)
		require.True(t, models.Storable(turn.Text))
	}
	_, err := json.Marshal(chat)
	require.NoError(t, err)
}

// requireReadOrRefused holds for any bytes at all: they give sound conversations, or a refusal that can be shown.
func requireReadOrRefused(t *testing.T, content string) {
	t.Helper()
	// Deflate packs a thousand bytes into one.
	testenv.InProportion(t, len(content), 20_000, func() { _, _ = attempt(content) })
	got, err := attempt(content)
	if err != nil {
		_, refused := errors.AsType[*models.Error](err)
		require.True(t, refused, "%v", err)
		return
	}
	require.NotEmpty(t, got.chats)
	for _, chat := range got.chats {
		require.NotEmpty(t, chat.Turns)
		requireSound(t, chat)
	}
}

func FuzzJSON(f *testing.F) {
	for _, seed := range []string{list(gptChat("A")), `{"conversations":[` + gptChat("A") + `]}`, claudeChat(`{"type":"text","text":"Go"}`), geminiJSON, webUIJSON, shareGPTJSON,
		deepSeekJSON, libreChatJSON, tavernJSONL} {
		f.Add(seed)
	}
	f.Fuzz(requireReadOrRefused)
}

func FuzzCopilotTable(f *testing.F) {
	f.Add(copilotCSV)
	f.Fuzz(requireReadOrRefused)
}

func FuzzZip(f *testing.F) {
	f.Add(zipOf(f, "conversations.json", gptChat("A"), "inner.zip", zipOf(f, "Gemini/a.json", geminiJSON)))
	f.Fuzz(requireReadOrRefused)
}

func FuzzActivityPage(f *testing.F) {
	f.Add("Prompted Hi<br>May 10, 2026, 3:00:00 PM GMT+5:30<br><ol><li><pre>x</pre></ol><table><tr><td>1<td>2</table>")
	f.Fuzz(func(t *testing.T, body string) { requireReadOrRefused(t, geminiCell("Gemini Apps", body, "")) })
}

func FuzzPaste(f *testing.F) {
	f.Add(pastedText)
	f.Add("**Me:** Hi\n```\nAI: x\n```\n## Claude\nHello")
	f.Add("[01/02/2026, 10:00] Ama (x): Hi\n1.2.26, 10:01 - Luna: Yes")
	f.Fuzz(func(t *testing.T, text string) {
		testenv.InProportion(t, len(text), 2000, func() { requireSound(t, transcripts.Paste(text)) })
		named, _ := transcripts.PasteBetween(text, "Ama", "Luna")
		requireSound(t, named)
		requireSound(t, transcripts.Conversation{Thread: transcripts.Thread{Turns: transcripts.Split(models.SpeakerUser, "", text)}})
	})
}
