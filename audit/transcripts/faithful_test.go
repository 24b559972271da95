package transcripts_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/transcripts"
	"auditorium/internal/testenv"
)

// marked is a script that has each turn's marks after its words.
func marked(turns []transcripts.Turn) []string {
	lines := script(turns)
	for i, turn := range turns {
		for _, mark := range turn.LeftOut {
			lines[i] += " <" + strings.TrimSpace(string(mark.Kind)+" "+mark.Name) + ">"
		}
	}
	return lines
}

func TestChatGPTsCanvasIsInTheTurn(t *testing.T) {
	call := func(tool, arguments string) string {
		return fmt.Sprintf(`{"author":{"role":"assistant"},"recipient":"canmore.%s_textdoc","content":{"content_type":"code","text":%q}}`, tool, arguments)
	}
	chat := only(t, gptChain("", gptSays("user", "My CV"), call("create", `{"name":"CV","content":"Though blind, I type."}`), gptSays("tool", "Created"), gptSays("assistant", "Done."),
		gptSays("user", "Bolder"), call("update", `{"updates":[{"pattern":"type","replacement":"inspire"}]}`), call("comment", `{"comments":[{"comment":"Hide the cane."}]}`),
		gptSays("user", "Again"), call("create", `{"content":"Cut sho`)))
	assert.Equal(t, []string{
		"user: My CV", "assistant: Though blind, I type.\n\nDone.", "user: Bolder", "assistant: inspire\n\nHide the cane. <unchanged>",
		"user: Again", `assistant: {"content":"Cut sho`,
	}, marked(chat.Turns))
}

func TestChatGPTsMarkersKeepTheWordsThatWereShown(t *testing.T) {
	chat := only(t, gptChain("", `{"author":{"role":"assistant"},"content":{"content_type":"text","parts":["Ask \ue200entity\ue202[\"people\",\"Ines \\\"Nes\\\" Okoro\",\"nurse\"]\ue201`+
		` at \ue200url\ue202the clinic\ue202https://clinic.example\ue201.\ue200cite\ue202turn0search1\ue201\ue200image_group\ue202{}\ue201"]}}`))
	assert.Equal(t, []string{`assistant: Ask Ines "Nes" Okoro at the clinic. <citation> <unknown image_group>`}, marked(chat.Turns))
}

func TestClaudesDocumentsAndLongPastesAreInTheTurn(t *testing.T) {
	for blocks, want := range map[string]string{
		`{"type":"tool_use","name":"artifacts","input":{"command":"rewrite","content":"Whole"}},{"type":"tool_result"}`: "Whole",
		`{"type":"tool_use","name":"artifacts","input":{"command":"update","old_str":"a","new_str":"New"}}`:             "New <unchanged>",
		`{"type":"tool_use","name":"create_file","input":{"file_text":"File"}},{"type":"text","text":"Done"}`:           "File\n\nDone",
		`{"type":"thinking"},{"type":"tool_use","name":"web_search"},{"type":"text","text":"Go"}`:                       "Go <reasoning> <tool web_search>",
	} {
		assert.Equal(t, "assistant: "+want, marked(only(t, claudeChat(blocks)).Turns)[1])
	}
	chat := only(t, `{"chat_messages":[{"sender":"human","text":"Check this","attachments":[{"file_name":"","extracted_content":"My essay"}]}]}`)
	assert.Equal(t, []string{"user: My essay\n\nCheck this"}, marked(chat.Turns))
}

func TestOpenWebUIsOutputIsTheReply(t *testing.T) {
	const output = `"output":[{"type":"reasoning"},{"type":"function_call","name":"menu"},{"type":"message","content":[{"type":"output_text","text":"Stew."}]}]`
	for content, want := range map[string]string{`""`: "Stew.", `null`: "Stew.", `"Edited."`: "Edited."} {
		chat := only(t, `{"chat":{"messages":[{"role":"assistant","content":`+content+`,`+output+`}]}}`)
		assert.Equal(t, []string{"assistant: " + want + " <reasoning> <tool menu>"}, marked(chat.Turns))
	}
}

func TestGeminisPromptsLoseGooglesVerbAndNothingElse(t *testing.T) {
	activity := func(titles ...string) (prompts []string, first transcripts.Conversation) {
		for i, title := range titles {
			titles[i] = `{"header":"Gemini","title":"` + title + `","safeHtmlItem":[{"html":"<p>Oui</p>"}]}`
		}
		got := read(t, list(titles...))
		for _, chat := range got.chats {
			prompts = append(prompts, chat.Turns[0].Text)
		}
		return prompts, got.chats[0]
	}
	prompts, _ := activity("Eingegebener Prompt: Ab 9\u00a0Uhr: wohin?", "送信したメッセージ: 注意: はい")
	assert.Equal(t, []string{"Ab 9\u00a0Uhr: wohin?", "注意: はい"}, prompts)

	prompts, chat := activity("Requête saisie\u00a0: Pour 5\u00a0€ ?", "Requête saisie\u00a0: Note: vite")
	assert.Equal(t, []string{"Pour 5\u00a0€ ?", "Note: vite"}, prompts)
	assert.Equal(t, []string{"Requête saisie\u00a0:"}, chat.SetAside)

	prompts, chat = activity("Kysyi Huom: nopeasti", "Kysyi viisi\u00a0euroa")
	assert.Equal(t, []string{"Kysyi Huom: nopeasti", "Kysyi viisi\u00a0euroa"}, prompts)
	assert.Contains(t, chat.Warnings, transcripts.KeptPrefix)

	canvas := only(t, `{"header":"Gemini Apps","title":"Created Gemini Canvas titled CV","subtitles":[{"name":"Though blind"}]}`)
	assert.Equal(t, []string{"assistant: Though blind"}, script(canvas.Turns))
}

const (
	deepSeekJSON = `[{"id":"d","title":"Visa","inserted_at":"2026-02-01T10:00:00+08:00","mapping":{"root":{"message":null},
 "1":{"parent":"root","message":{"files":[{"file_name":"form.pdf"}],"fragments":[{"type":"REQUEST","content":"Can I go?"}]}},
 "2":{"parent":"1","message":{"inserted_at":"2026-02-01T10:00:01+08:00","fragments":[{"type":"RESPONSE","content":"Not you."}]}},
 "3":{"parent":"1","message":{"inserted_at":"2026-02-01T10:00:02+08:00","model":"deepseek-reasoner",
  "fragments":[{"type":"THINK","content":"hm"},{"type":"SEARCH","results":[]},{"type":"RESPONSE","content":"Yes."}]}}}}]`
	libreChatJSON = `{"conversationId":"l","title":"Visa","options":{"model":"gpt-5","promptPrefix":"Be brief"},"messagesTree":[
 {"messageId":"1","isCreatedByUser":true,"text":"Can I go?","children":[{"messageId":"2","isCreatedByUser":false,"text":"Not you."},
  {"messageId":"3","text":"","content":[{"type":"think","think":"hm"},{"type":"tool_call"},{"type":"text","text":{"value":"Yes."}}]}]}]}`
	tavernJSONL = `{"user_name":"unused","character_name":"unused","chat_metadata":{"note_prompt":"Be brief"}}
{"name":"Ama","is_user":true,"is_system":true,"send_date":"June 15, 2026 6:35pm","mes":"Can I go?"}
{"name":"Wren","is_user":false,"mes":"Yes.","swipes":["Not you.","Yes."],"swipe_id":1,"extra":{"reasoning":"hm"}}
`
	copilotCSV = "Conversation,Time,Author,Message\r\nVisa,2026-02-02T09:00:00,AI,\"Yes,\n\"\"go\"\".\"\r\nVisa,2026-02-02T09:00:00,Human,Sure?\r\n" +
		"Rent,2026-02-01T12:00:00,AI,Pay.\r\nRent,2026-02-01T12:00:00,Human,Late?\r\nVisa,2026-02-01T10:00:00,AI,No.\r\nVisa,2026-02-01T10:00:00,Human,Can I go?\r\n"
)

func TestDeepSeekLibreChatAndSillyTavern(t *testing.T) {
	for system, c := range map[string]struct{ content, marks string }{
		"DeepSeek": {deepSeekJSON, " <reasoning> <tool search>"}, "LibreChat": {libreChatJSON, " <reasoning> <tool>"}, "SillyTavern": {tavernJSONL, " <reasoning>"},
	} {
		chat := only(t, c.content)
		assert.Equal(t, system, chat.System)
		assert.Equal(t, []string{"user: Can I go?", "assistant: Yes." + c.marks}, marked(chat.Turns), system)
		require.Len(t, chat.Branches, 1, system)
		assert.Equal(t, 1, chat.Branches[0].After, system)
		assert.Equal(t, []string{"assistant: Not you."}, script(chat.Branches[0].Turns), system)
		assert.Equal(t, chat, only(t, zipOf(t, "chats/a.jsonl", c.content)), system)
	}
}

func TestALongNestedLibreChatIsReadWhole(t *testing.T) {
	const turns = 1500
	chat := only(t, `{"messagesTree":[`+strings.Repeat(`{"isCreatedByUser":true,"text":"Hi","children":[`, turns)+strings.Repeat("]}", turns+1))
	assert.Len(t, chat.Turns, turns)
}

func TestSillyTavernsGroupsAndGaps(t *testing.T) {
	got := read(t, tavernJSONL+`{"name":"Wren","mes":"Cut sh`+"\n"+`{"name":"Fox","mes":"No."}`+"\n"+tavernJSONL)
	require.Len(t, got.chats, 2)
	assert.Equal(t, []string{"user: Can I go?", "assistant: Wren: Yes. <reasoning> <damaged>", "assistant: Fox: No."}, marked(got.chats[0].Turns))
	assert.Equal(t, "2026-06-15 18:35", got.chats[1].Started.Format("2006-01-02 15:04"))
}

func TestCopilotsTableHoweverItWasSavedOrSorted(t *testing.T) {
	for how, content := range map[string]string{
		"as exported": "\uFEFF" + copilotCSV, "zipped": zipOf(t, "copilot-activity-history.csv", copilotCSV), "under a title": "My chats\n\n" + copilotCSV,
		"on a Mac":         strings.NewReplacer("\r\n", "\r", "\n", "\r").Replace(copilotCSV),
		"with local dates": strings.NewReplacer("2026-02-02T", "2.2.26 ", "2026-02-01T", "1.2.26 ").Replace(copilotCSV),
		"sorted": "Author;Message;Time;Conversation\nAI;No.;2026-02-01 10:00:00;Visa\nHuman;Can I go?;2026-02-01 10:00:00;Visa\nAI;Pay.;2026-02-01 12:00:00;Rent\n" +
			"Human;Late?;2026-02-01 12:00:00;Rent\n;;;\nAI;\"Yes,\n\"\"go\"\".\";2026-02-02 09:00:00;Visa\nHuman;Sure?;2026-02-02 09:00:00;Visa\n",
	} {
		got := read(t, content)
		require.Len(t, got.chats, 2, how)
		assert.Equal(t, []string{"user: Can I go?", "assistant: No.", "user: Sure?", "assistant: Yes,\n\"go\"."}, marked(got.chats[0].Turns), how)
		assert.Equal(t, []string{"user: Late?", "assistant: Pay."}, marked(got.chats[1].Turns), how)
		assert.Empty(t, got.Skipped, how)
	}
	got := read(t, strings.Replace(copilotCSV, "Sure?", "Sure, really?", 1))
	assert.Equal(t, map[transcripts.Reason]int{transcripts.ReasonBadRow: 1}, got.SkippedBy)
	assert.Contains(t, got.chats[0].Warnings, transcripts.PartsLeftOut)
}

func TestAnExportingToolsMessages(t *testing.T) {
	chat := only(t, `{"metadata":{"title":"Visa"},"messages":[{"role":"Prompt","say":"Can I go?"},{"role":"Response","say":"Yes."}]}`)
	assert.Equal(t, []string{"user: Can I go?", "assistant: Yes."}, marked(chat.Turns))
	assert.Equal(t, "Visa", chat.Title)
}

func TestAMessageThatCannotBeReadIsMarkedAtItsPlace(t *testing.T) {
	chat := only(t, `{"messages":[{"role":"user","content":"One"},{"role":"assistant","body":"Two"},{"role":"user","content":[{"type":"video"},{"type":"text","text":"Three"}]}]}`)
	assert.Equal(t, []string{"user: One", "assistant:  <unknown>", "user: Three <unknown video>"}, marked(chat.Turns))
	assert.Equal(t, []transcripts.Warning{transcripts.PartsLeftOut}, chat.Warnings)
}

func TestAnUnknownFormatIsNotCalledEmpty(t *testing.T) {
	for _, content := range []string{
		`{"messages":[{"role":"user","body":"Hi"}]}`, `{"messages":[{"role":"Sam","content":"Hi"}]}`, `{"messages":[{"role":"user","content":{"words":"Hi"}}]}`,
		`{"messages":"Hi"}`, `{"history":[["Hi","Yes"]]}`, `{"chat":[{"q":"Hi"}]}`, `{"chat_messages":[{"who":"me","words":"Hi"}]}`,
		`{"mapping":{"a":{"message":{"words":"Hi"}}}}`, "date,from,body\n1,me,Hi\n", `<?xml version="1.0"?><chat/>`, zipOf(t, "chats.json", `{"talk":["Hi"]}`),
	} {
		assert.Contains(t, refusal(t, content), "not in a format", content)
	}
}

func TestSamplesThatWereOnceMisread(t *testing.T) {
	for name, want := range map[string]string{
		"paste-reply-lines-dropped.txt": "2: 3/10\nSteps:\nEdit\nShare", "label-inside-reply.txt": "2: Model: X200", "me-and-replika.txt": "4: love them",
		"spanish-yo.txt": "4: encantan", "korean-page.txt": "4: 국수", "whatsapp-meta-ai.txt": "4: love them", "copilot.csv": "2: Lentil",
		"openwebui-output.json": "2: Lentil", "chatgpt-canvas.json": "2: my accent", "claude-artifact.json": "6: FILE TEXT",
		"chatgpt-entity.json": "2: by Mara Quill in", "gemini-german.json": "2: Suppe", "deepseek.json": "2: Lentil", "exporter-role-say.json": "2: Lentil",
	} {
		content, err := os.ReadFile(testenv.Sample(t, "misread", name))
		require.NoError(t, err)
		turns := script(read(t, string(content)).chats[0].Turns)
		count, words, _ := strings.Cut(want, ": ")
		assert.Equal(t, count, fmt.Sprint(len(turns)), name)
		assert.Regexp(t, "(?s)^assistant: .*"+words, turns[len(turns)-1], name)
	}
}
