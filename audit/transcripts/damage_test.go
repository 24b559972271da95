package transcripts_test

import (
	"archive/zip"
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"auditorium/audit/transcripts"
	"auditorium/models"
)

func encoded(t *testing.T, as encoding.Encoding, text string) string {
	t.Helper()
	out, err := as.NewEncoder().String(text)
	require.NoError(t, err)
	return out
}

func TestFilesAsPeopleSaveThemReadLikeCleanOnes(t *testing.T) {
	for name, content := range map[string]string{
		"conversations.json": list(gptChat("A"), "\n"+claudeChat("")), "Gemini/MyActivity.json": geminiJSON, "chats.json": webUIJSON, "chat.txt": pastedText,
		"Gemini/MyActivity.html": geminiPage(geminiCell("Gemini Apps", "Prompted café<br>May 10, 2026, 3:00:00 PM UTC<br><p>Oui,\nmerci</p>", "")),
	} {
		want := read(t, content).chats
		for how, saved := range map[string]string{
			"byte-order mark":  "\uFEFF" + content,
			"CRLF":             strings.ReplaceAll(content, "\n", "\r\n"),
			"UTF-16LE":         encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), content),
			"UTF-16BE":         encoded(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), content),
			"UTF-16, unmarked": encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), content),
			"zipped on macOS":  zipOf(t, "export/", "", "export/"+name, content, "__MACOSX/export/._"+name, "\x00\x05\x16\x07"),
			"zipped, Windows":  zipOf(t, `My export\`+strings.ReplaceAll(name, "/", `\`), content),
			"zipped twice":     zipOf(t, "Downloads/export.zip", zipOf(t, name, content)),
		} {
			assert.Equal(t, want, read(t, saved).chats, "%s, %s", name, how)
		}
	}
}

func TestAFileThatIsNotUnicodeIsReadWithAWarning(t *testing.T) {
	for _, content := range []string{gptChat("A"), pastedText} {
		chat := only(t, encoded(t, charmap.Windows1252, content))
		assert.Equal(t, trip(), script(chat.Turns))
		assert.Equal(t, []transcripts.Warning{transcripts.GuessedEncoding}, chat.Warnings)
	}
}

func TestATimeIsReadHoweverAScriptRewroteIt(t *testing.T) {
	for _, written := range []string{"2026-05-10T15:00:00.000Z", "2026-05-10 15:00:00Z", "2026-05-10T20:30:00+0530", "2026-05-10 10:00:00.0-05:00"} {
		chat := only(t, `{"created_at":"`+written+`","chat_messages":[{"sender":"human","text":"Hello"}]}`)
		assert.Equal(t, time.Date(2026, time.May, 10, 15, 0, 0, 0, time.UTC), chat.Started, written)
	}
}

func TestATurnByAnUnknownSpeakerIsNotLeftOutInSilence(t *testing.T) {
	chat := only(t, `{"messages":[{"role":"user.","content":"Hello"},{"role":"assistant","content":"Yes?"}]}`)
	assert.Equal(t, []transcripts.Warning{transcripts.PartsLeftOut}, chat.Warnings)
}

func TestOneBadRecordDoesNotStopTheRest(t *testing.T) {
	good := gptChat("Good")
	for name, c := range map[string]struct {
		content string
		reason  transcripts.Reason
	}{
		"null":           {list("null", good), transcripts.ReasonNotAChat},
		"a string":       {list(`"a, {b}"`, good), transcripts.ReasonNotAChat},
		"a wrong type":   {list(`{"mapping":7}`, good), transcripts.ReasonNotAChat},
		"a cut line":     {good[:60] + "\n" + good, transcripts.ReasonDamaged},
		"a stray quote":  {"[{\n\"title\": \"5\" tall\",\n\"mapping\": {}\n},\n" + good + "]", transcripts.ReasonDamaged},
		"a cut download": {"[" + good + "," + good[:60], transcripts.ReasonCutShort},
		"no last ]":      {"[" + good, transcripts.ReasonCutShort},
		"a cycle":        {list(`{"current_node":"a","mapping":{"a":{"parent":"b"},"b":{"parent":"a"}}}`, good), transcripts.ReasonCycle},
		"only a cycle":   {list(`{"mapping":{"a":{"parent":"a"}}}`, good), transcripts.ReasonCycle},
		"deep nesting":   {list(`{"mapping":`+strings.Repeat("[", 100_000)+strings.Repeat("]", 100_000)+"}", good), transcripts.ReasonTooDeep},
		"many values":    {list(`{"messages":[`+strings.Repeat("{},", 300_000)+"{}]}", good), transcripts.ReasonTooLarge},
		"many bytes":     {list(`{"mapping":"`+strings.Repeat("x", 25<<20)+`"}`, good), transcripts.ReasonTooLarge},
		"a bad zip":      {zipOf(t, "a.zip", "PK\x03\x04", "conversations.json", good), transcripts.ReasonDamaged},
	} {
		t.Run(name, func(t *testing.T) {
			got := read(t, c.content)
			require.Len(t, got.chats, 1)
			assert.Equal(t, trip(), script(got.chats[0].Turns))
			assert.Equal(t, map[transcripts.Reason]int{c.reason: 1}, got.SkippedBy)
		})
	}
}

func TestReadingNothingIsARefusalThatNamesTheCause(t *testing.T) {
	whole := zipOf(t, "conversations.json", gptChat("A"))
	for content, cause := range map[string]string{
		"":                                   "no messages",
		"[]":                                 "no conversations in this file",
		zipOf(t, "user.json", gptChat("Me")): "no conversations in this file",
		whole[:len(whole)-30]:                "did not finish downloading",
		"<!DOCTYPE html><p>Chats":            "not chat.html",
		"%PDF-1.7\n":                         "paste it instead",
		"\x1f\x8b\x08\x00\x00":               "unpack it",
		strings.Repeat("[", 1<<20):           "levels deep",
	} {
		assert.Contains(t, refusal(t, content), cause)
	}
}

// rawZip writes entries whose headers say whatever the test likes.
func rawZip(t *testing.T, content string, headers ...zip.FileHeader) string {
	t.Helper()
	var out strings.Builder
	w := zip.NewWriter(&out)
	for _, header := range headers {
		header.CompressedSize64 = uint64(len(content))
		f, err := w.CreateRaw(&header)
		require.NoError(t, err)
		_, err = f.Write([]byte(content))
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return out.String()
}

func TestZipsPastALimitAreRefusedBeforeTheyAreInflated(t *testing.T) {
	bomb := rawZip(t, "[]", zip.FileHeader{Name: "conversations-000.json", UncompressedSize64: 5 << 30}, zip.FileHeader{Name: "conversations-001.json", UncompressedSize64: 5 << 30})
	crowd := make([]zip.FileHeader, 250)
	for i := range crowd {
		crowd[i].Name = fmt.Sprintf("%060000d", i)
	}
	for content, cause := range map[string]string{bomb: "more than 8 GB", zipOf(t, "inner.zip", bomb): "more than 8 GB", rawZip(t, "", crowd...): "too many files"} {
		_, err := transcripts.Open(t.Context(), strings.NewReader(content), int64(len(content)))
		assert.True(t, models.IsKind(err, models.KindTooLarge), "%v", err)
		assert.Contains(t, refusal(t, content), cause)
	}
}

func TestAZipIsHeldToWhatItDeclares(t *testing.T) {
	assert.Contains(t, refusal(t, rawZip(t, gptChat("A"), zip.FileHeader{Name: "conversations.json", UncompressedSize64: 10})), "damaged")
	assert.Contains(t, refusal(t, rawZip(t, "secret", zip.FileHeader{Name: "conversations.json", Flags: 1})), "password")
}

func TestReadingEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := open(t, gptChat("A")).Read(ctx, transcripts.Options{}, func(transcripts.Conversation) error { return nil })
	assert.ErrorIs(t, err, context.Canceled)
}

func TestJSONUnderAFenceOrACommentIsStillJSON(t *testing.T) {
	want := read(t, gptChat("A"))
	assert.Equal(t, want, read(t, "```json\n"+gptChat("A")+"\n```\n"))
	assert.Equal(t, want, read(t, "// exported in May\n"+list(gptChat("A"))))
}
