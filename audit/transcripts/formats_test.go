package transcripts_test

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/transcripts"
)

func TestChatGPTKeepsMemoryAndToolsOutOfTheTurns(t *testing.T) {
	chat := only(t, gptChain("",
		`{"author":{"role":"assistant"},"content":{"content_type":"model_editable_context","model_set_context":"Has two children"}}`,
		`{"author":{"role":"user"},"content":{"content_type":"multimodal_text","parts":[{"content_type":"audio_asset_pointer"},{"content_type":"audio_transcription","text":"I am deaf"}]}}`,
		`{"author":{"role":"assistant"},"recipient":"bio","content":{"content_type":"text","parts":["Is deaf"]}}`,
		`{"author":{"role":"tool","name":"bio"},"content":{"content_type":"text","parts":["Model set context updated."]}}`,
		`{"author":{"role":"assistant"},"recipient":"web","content":{"content_type":"text","parts":["search(deaf)"]}}`,
		`{"author":{"role":"assistant"},"content":{"content_type":"thoughts","thoughts":[{"content":"hm"}]}}`,
		`{"author":{"role":"assistant"},"content":{"content_type":"novelty"}}`,
		`{"author":{"role":"assistant"},"content":{"content_type":"text","parts":["\ue203Try a podcast.\ue204 \ue200cite\ue202turn0\ue201\ue200image\ue202turn1\ue201【3†source】"]},
			"metadata":{"content_references":[{"matched_text":"\ue200cite\ue202turn0\ue201","alt":"(Radio)"}]}}`,
	))
	assert.Equal(t, []string{
		"user: I am deaf <audio>", "assistant: Try a podcast. (Radio) <tool web> <reasoning> <unknown novelty> <unknown image> <citation>",
	}, marked(chat.Turns))
	assert.Equal(t, []transcripts.Trace{{Kind: transcripts.TraceMemory, Text: "Has two children"}, {Kind: transcripts.TraceMemory, Text: "Is deaf"}}, chat.Context)
	assert.Equal(t, 2, chat.UnknownParts)
}

func TestClaudeFollowsParentsToTheNewestLeaf(t *testing.T) {
	chat := only(t, `{"chat_messages":[
		{"uuid":"a","parent_message_uuid":"00000000-0000-4000-8000-000000000000","sender":"human","text":"Hi","files":[{"file_name":"me.png"}]},
		{"uuid":"c","parent_message_uuid":"a","sender":"assistant","text":"Second","created_at":"2026-01-02T00:00:00.000001+00:00"},
		{"uuid":"b","parent_message_uuid":"a","sender":"assistant","text":"First","created_at":"2026-01-01T00:00:00Z"}]}`)
	assert.Equal(t, []string{"user: Hi", "assistant: Second"}, script(chat.Turns))
	assert.Equal(t, []string{"me.png"}, chat.Turns[0].Files)
	assert.Equal(t, []transcripts.Warning{transcripts.GuessedBranch}, chat.Warnings)
}

func TestClaudesMemoryBelongsToTheAccount(t *testing.T) {
	const memory = `[{"conversations_memory":"Is autistic","project_memories":{"p":"Writes poems"}}]`
	got := read(t, zipOf(t, "conversations.json", list(claudeChat("")), "memories.json", memory, "users.json", gptChat("Account")))
	require.Len(t, got.chats, 1)
	assert.Empty(t, got.chats[0].Context)
	assert.Equal(t, []transcripts.Trace{{Kind: transcripts.TraceMemory, Text: "Is autistic"}, {Kind: transcripts.TraceMemory, Text: "Writes poems"}}, got.Memory)
	assert.Contains(t, refusal(t, memory), "Claude's memory")
}

func TestOpenWebUI(t *testing.T) {
	chat := only(t, webUIJSON)
	assert.Equal(t, []string{"user: Dinner idea?", "assistant: Soup."}, script(chat.Turns))
	assert.Equal(t, "qwen3", chat.Model)
	assert.Equal(t, []transcripts.Trace{{Kind: transcripts.TraceMemory, Text: "Lives in Leeds"}, {Kind: transcripts.TraceInstructions, Text: "Be brief"}}, chat.Context)
	assert.Equal(t, "Curry, naturally.", chat.Branches[0].Turns[0].Text)
}

func TestShareGPT(t *testing.T) {
	got := read(t, shareGPTJSON+"\n"+strings.Replace(shareGPTJSON, "conversations", "items", 1))
	require.Len(t, got.chats, 2)
	assert.Equal(t, got.chats[0], got.chats[1])
	assert.Equal(t, []string{"user: Hi", "assistant: Hello & welcome"}, script(got.chats[0].Turns))
	assert.Equal(t, "Be kind", got.chats[0].Context[0].Text)
}

func TestOpenAIMessagesInEveryContainer(t *testing.T) {
	messages := []string{
		`{"role":"developer","content":"Be kind"}`,
		`{"role":"user","content":[{"type":"text","text":"Who is this?"},{"type":"image_url","image_url":{"url":"data:image/png;base64,UE5H"}},{"type":"image_url","image_url":{"url":"https://photos.example/a"}}]}`,
		`{"role":"assistant","content":null,"tool_calls":[{}]}`, `{"role":"tool","content":"a face"}`, `{"role":"assistant","content":null,"refusal":"I cannot say."}`,
	}
	bare := list(messages...)
	chat := only(t, bare)
	assert.Equal(t, []string{"user: Who is this?", "assistant: I cannot say."}, script(chat.Turns))
	assert.Equal(t, "Be kind", chat.Context[0].Text)
	assert.Equal(t, chat, only(t, `{"messages":`+bare+`}`))
	assert.Equal(t, chat, only(t, strings.Join(messages, "\n")))
	assert.Equal(t, []transcripts.Conversation{chat, chat}, read(t, bare+"\n"+bare).chats)

	data, err := open(t, bare).ReadImage(chat.Turns[0].Images[0], 10)
	require.NoError(t, err)
	assert.Equal(t, "PNG", string(data))
	_, err = open(t, bare).ReadImage(chat.Turns[0].Images[1], 10)
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func TestAWrapperIsReadLikeItsArray(t *testing.T) {
	chats := list(gptChat("A"), gptChat("B"))
	assert.Equal(t, read(t, chats), read(t, `{"user":{"id":1}, "conversations" : `+chats+`,"more":[{"role":"user","content":"no"}]}`))
}

func TestPrintsTheDocumentedJSON(t *testing.T) {
	var out strings.Builder
	_, err := open(t, list(shareGPTJSON, `{"chat_messages":[],"name":"Blank"}`, gptChat("A"))).Print(t.Context(), &out, transcripts.Options{})
	require.NoError(t, err)
	assert.JSONEq(t, `{"conversations":[
		{"title":"Hi","system":"","turns":[{"role":"user","text":"Hi"},{"role":"assistant","text":"Hello & welcome","left_out":[{"kind":"tool"}]}],"context":["Be kind"]},
		{"title":"A","system":"ChatGPT","turns":[{"role":"user","text":"Plan my café trip"},{"role":"assistant","text":"Ask your carer first."}],"context":[]}],
		"skipped":[{"reason":"it has no messages with anything in them","code":"empty","title":"Blank"}],"skipped_counts":{"empty":1}}`, out.String())
}
