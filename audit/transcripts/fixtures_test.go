package transcripts_test

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/audit/transcripts"
	"auditorium/internal/i18n"
)

// Every conversation in these tests is invented.

type result struct {
	transcripts.Summary
	chats []transcripts.Conversation
}

func attempt(content string) (result, error) {
	var got result
	export, err := transcripts.Open(context.Background(), strings.NewReader(content), int64(len(content)))
	if err != nil {
		return got, err
	}
	defer export.Close()
	got.Summary, err = export.Read(context.Background(), transcripts.Options{Branches: true}, func(c transcripts.Conversation) error {
		got.chats = append(got.chats, c)
		return nil
	})
	return got, err
}

func read(t testing.TB, content string) result {
	t.Helper()
	got, err := attempt(content)
	require.NoError(t, err, "skipped: %v", got.Skipped)
	return got
}

func only(t testing.TB, content string) transcripts.Conversation {
	t.Helper()
	got := read(t, content)
	require.Len(t, got.chats, 1)
	return got.chats[0]
}

// refusal is what a person is told about content that gives nothing.
func refusal(t testing.TB, content string) string {
	t.Helper()
	got, err := attempt(content)
	require.Error(t, err)
	require.Empty(t, got.chats)
	told := i18n.English().Error(err)
	require.NotContains(t, told, i18n.MissingMark)
	return told
}

func open(t testing.TB, content string) *transcripts.Export {
	t.Helper()
	export, err := transcripts.Open(t.Context(), strings.NewReader(content), int64(len(content)))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, export.Close()) })
	return export
}

func script(turns []transcripts.Turn) []string {
	lines := make([]string, len(turns))
	for i, turn := range turns {
		lines[i] = string(turn.Role) + ": " + turn.Text
	}
	return lines
}

// zipOf takes alternating names and contents.
func zipOf(t testing.TB, files ...string) string {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for pair := range slices.Chunk(files, 2) {
		f, err := w.Create(pair[0])
		require.NoError(t, err)
		_, err = f.Write([]byte(pair[1]))
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return out.String()
}

func gptSays(role, text string) string {
	return fmt.Sprintf(`{"author":{"role":%q},"content":{"content_type":"text","parts":[%q]},"metadata":{}}`, role, text)
}

// gptChain is a ChatGPT conversation whose messages follow one another. fields is JSON that ends in a comma.
func gptChain(fields string, messages ...string) string {
	nodes := []string{`"n0":{"parent":null,"message":null}`}
	for i, message := range messages {
		nodes = append(nodes, fmt.Sprintf(`"n%d":{"parent":"n%d","message":%s}`, i+1, i, message))
	}
	return fmt.Sprintf(`{%s"current_node":"n%d","mapping":{%s}}`, fields, len(messages), strings.Join(nodes, ","))
}

func gptChat(title string) string {
	return gptChain(fmt.Sprintf(`"title":%q,`, title), gptSays("user", "Plan my café trip"), gptSays("assistant", "Ask your carer first."))
}

func list(records ...string) string { return "[" + strings.Join(records, ",") + "]" }

func claudeChat(blocks string) string {
	return `{"uuid":"c1","name":"Trip","account":{"uuid":"secret-account"},"chat_messages":[
		{"sender":"human","text":"Plan my trip"},{"sender":"assistant","text":"flattened","content":[` + blocks + `]}]}`
}

func geminiCell(product, body, link string) string {
	return `<div class="outer-cell mdl-cell"><div class="mdl-grid"><div class="header-cell mdl-cell"><p class="mdl-typography--title">` + product +
		`<br></p></div><div class="content-cell mdl-cell mdl-typography--body-1">` + body +
		`</div><div class="content-cell mdl-typography--text-right"></div><div class="content-cell mdl-typography--caption"><b>Products:</b><br>` +
		`<a href="` + link + `">` + link + `</a></div></div></div>`
}

func geminiPage(cells ...string) string {
	return "<html><head><style>" + strings.Repeat(".outer-cell{margin:0}\n", 7000) + "</style></head><body>" + strings.Join(cells, "") + "</body></html>"
}

const (
	geminiJSON = `[
 {"header":"Gemini Apps","title":"Prompted And in winter?","time":"2026-05-10T10:05:00.000Z",
  "safeHtmlItem":[{"html":"<p>Stay <b>home</b>.</p>"}],"details":[{"url":"https://gemini.google.com/app/ab12"}]},
 {"header":"Gemini Apps","title":"Gave feedback on a response","time":"2026-05-10T10:03:00.000Z"},
 {"header":"Search","title":"Searched for ramps","time":"2026-05-10T10:02:00.000Z"},
 {"header":"Gemini Apps","title":"Prompted Where can I hike?","time":"2026-05-10T10:00:00.000Z","attachedFiles":["map.png"],
  "safeHtmlItem":[{"html":"<p>Try:</p><ol><li><p>Parks &amp; piers</p></li><li>Malls</li></ol><script>alert(1)</script>"}],
  "details":[{"url":"https://gemini.google.com/app/ab12"}]}
]`
	webUIJSON = `[{"id":"w1","created_at":1767225600,"chat":{"title":"Diet","models":["llama3"],"params":{"system":"Be brief"},
 "history":{"currentId":"c","messages":{
  "a":{"parentId":null,"role":"user","content":"Dinner idea?","timestamp":1767225601},
  "b":{"parentId":"a","role":"assistant","content":"Curry, naturally.","timestamp":1767225602},
  "c":{"parentId":"a","role":"assistant","model":"qwen3","userContext":"Lives in Leeds",
       "content":"<details type=\"reasoning\" done=\"true\">\nthinking\n</details>\nSoup."}}}}}]`
	shareGPTJSON = `{"id":7,"system":"Be kind","conversations":[{"from":"human","value":"Hi"},{"from":"function_call","value":"{}"},{"from":"gpt","value":"<p>Hello &amp; welcome</p>"}]}`
	pastedText   = "You said:\nPlan my café trip\nChatGPT said:\nAsk your carer first.\n"
)
