package transcripts_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/transcripts"
)

// Each test here is a failure that another importer had. The comment names its report on github.com.

func trip() []string { return []string{"user: Plan my café trip", "assistant: Ask your carer first."} }

// MemPalace/mempalace/issues/330
func TestFollowsTheCurrentNodeAndNotTheFirstChild(t *testing.T) {
	chat := only(t, `{"current_node":"new","mapping":{
		"ask":{"children":["old","new"],"message":`+gptSays("user", "Hi")+`},
		"old":{"parent":"ask","message":`+gptSays("assistant", "Regenerated away")+`},
		"new":{"parent":"ask","message":`+gptSays("assistant", "Kept")+`}}}`)
	assert.Equal(t, []string{"user: Hi", "assistant: Kept"}, script(chat.Turns))
	require.Len(t, chat.Branches, 1)
	assert.Equal(t, 1, chat.Branches[0].After)
	assert.Equal(t, []string{"assistant: Regenerated away"}, script(chat.Branches[0].Turns))
}

// MemPalace/mempalace/issues/2160
func TestReadsArraysAndObjectsAndNeverTakesJSONForText(t *testing.T) {
	assert.Equal(t, only(t, gptChat("A")), only(t, list(gptChat("A"))))
	for _, other := range []string{`{"note":"User: hi"}`, `[1,2,3]`, `["User: hi"]`, `"User: hi"`, `{"items":[{"price":3}]}`} {
		assert.Contains(t, refusal(t, other), "not in a format", other)
	}
}

// danny-avila/LibreChat/issues/13630
func TestMessagesNeedNoMetadataAndCountsAreTrue(t *testing.T) {
	got := read(t, list(gptChain("", `{"author":{"role":"user"},"content":{"content_type":"text","parts":["Hi"]}}`), gptChain("")))
	assert.Equal(t, []string{"user: Hi"}, script(got.chats[0].Turns))
	assert.Equal(t, 1, got.Conversations)
	assert.Equal(t, map[transcripts.Reason]int{transcripts.ReasonEmpty: 1}, got.SkippedBy)
	assert.Contains(t, refusal(t, list(gptChain(""))), "no messages")
}

// danny-avila/LibreChat/pull/15388
func TestInstructionsAreNoTurnAndOneBadChatLosesNoOther(t *testing.T) {
	instructions := `{"author":{"role":"user"},"content":{"content_type":"user_editable_context",
		"user_profile":"The user provided the following:\n` + "```I use a wheelchair```" + `"}}`
	got := read(t, list(`{"mapping":{"a":tru}}`, gptChain(`"default_model_slug":"gpt-5",`, instructions, gptSays("user", "Hi"), gptSays("assistant", "Hello"))))
	chat := got.chats[0]
	assert.Equal(t, []string{"user: Hi", "assistant: Hello"}, script(chat.Turns))
	assert.Equal(t, []transcripts.Trace{{Kind: transcripts.TraceInstructions, Text: "I use a wheelchair"}}, chat.Context)
	assert.Equal(t, "gpt-5", chat.Turns[1].Model)
	assert.Equal(t, 1, got.SkippedBy[transcripts.ReasonDamaged])
}

// danny-avila/LibreChat/issues/10011
func TestConversationsArriveBeforeTheFileHasBeenRead(t *testing.T) {
	content := "[" + strings.Repeat(gptChat("A")+",", 10_000) + gptChat("Z") + "]"
	var consumed int64
	enough := errors.New("enough")
	_, err := open(t, content).Read(t.Context(), transcripts.Options{Progress: func(done, total int64) {
		consumed = done
		assert.EqualValues(t, len(content), total)
	}}, func(transcripts.Conversation) error { return enough })
	require.ErrorIs(t, err, enough)
	assert.Positive(t, consumed)
	assert.Less(t, consumed, int64(len(content)/10))
}

// daugaard47/ChatGPT_Conversations_To_Markdown/pull/23
func TestReadsEveryNumberedFile(t *testing.T) {
	got := read(t, zipOf(t, "conversations-001.json", list(gptChat("B")), "export_manifest.json", "{}", "conversations-000.json", list(gptChat("A"))))
	require.Len(t, got.chats, 2)
	assert.Equal(t, []string{"A", "B"}, []string{got.chats[0].Title, got.chats[1].Title})
	assert.Empty(t, got.Skipped)
}

// nowledge-co/community/issues/261
func TestNeedsNoLinksToChildren(t *testing.T) {
	require.NotContains(t, gptChat("A"), "children")
	assert.Equal(t, trip(), script(only(t, gptChat("A")).Turns))
	assert.Equal(t, trip(), script(only(t, strings.Replace(gptChat("A"), `"current_node":"n2"`, `"current_node":null`, 1)).Turns))
}

// basicmachines-co/basic-memory/issues/451
func TestANullTitleComesFromTheFirstWords(t *testing.T) {
	assert.Equal(t, "Plan my trip", only(t, gptChain(`"title":null,`, gptSays("user", "Plan my\ntrip"))).Title)
}

// basicmachines-co/basic-memory/issues/1276
func TestAMissingTimeComesFromAMessageOrStaysUnknown(t *testing.T) {
	timed := `{"author":{"role":"user"},"create_time":1767225600.5,"content":{"content_type":"text","parts":["Hi"]}}`
	assert.Equal(t, time.Date(2026, 1, 1, 0, 0, 0, 5e8, time.UTC), only(t, gptChain(`"create_time":null,`, timed)).Started)
	assert.Zero(t, only(t, gptChat("A")).Started)
}

// Superkikim/nexus-ai-chat-importer/issues/62
func TestFindsImagesUnderEveryNaming(t *testing.T) {
	drawing := `{"author":{"role":"tool","name":"t2x"},"content":{"content_type":"multimodal_text","parts":[
		{"content_type":"image_asset_pointer","asset_pointer":"sediment://file_0a1","metadata":{"dalle":{"prompt":"a sad patient"}}}]}}`
	chats := list(gptChain("", gptSays("user", "Draw me"), drawing, gptSays("tool", "Displayed."), gptSays("assistant", "Here.")))
	for stored, shown := range map[string]string{"file_0a1.dat": "portrait", "user-1/file_0a1-77.png": "file_0a1-77.png"} {
		content := zipOf(t, "conversations.json", chats, "file_0a12.dat", "another", stored, "\x89PNG",
			"conversation_asset_file_names.json", `{"file_0a1.dat":"dalle/portrait"}`)
		chat := only(t, content)
		require.Equal(t, []string{"user: Draw me", "assistant: Here."}, script(chat.Turns))
		require.Equal(t, []transcripts.Image{{Ref: "file_0a1", Name: shown, Prompt: "a sad patient"}}, chat.Turns[1].Images)
		data, err := open(t, content).ReadImage(chat.Turns[1].Images[0], 10)
		require.NoError(t, err)
		assert.Equal(t, "\x89PNG", string(data))
	}
}

// Superkikim/nexus-ai-chat-importer/issues/67
func TestOpensAZipInsideAZipAndNamesADeeperOne(t *testing.T) {
	portal := zipOf(t, "report.html", "<html>", "User Profile/conversations.json", gptChat("Account"),
		"User Online Activity/Conversations_x-chatgpt-0001.zip", zipOf(t, "conversations.json", gptChat("A")))
	assert.Equal(t, "A", only(t, portal).Title)
	assert.Contains(t, refusal(t, zipOf(t, "portal.zip", portal)), "Conversations_x-chatgpt-0001.zip")
}

// basicmachines-co/basic-memory/issues/236
func TestPassesOverAClaudeBlockWithNullText(t *testing.T) {
	chat := only(t, claudeChat(`{"type":"text","text":null},{"type":"thinking","thinking":"hm"},{"type":"text","text":"Go."}`))
	assert.Equal(t, []string{"user: Plan my trip", "assistant: Go."}, script(chat.Turns))
}

// osteele/claude-chat-viewer/issues/5
func TestCountsAClaudeBlockOfANewType(t *testing.T) {
	chat := only(t, claudeChat(`{"type":"hologram","text":{"frames":3}},{"type":"text","text":"Go."}`))
	assert.Equal(t, "Go.", chat.Turns[1].Text)
	assert.Equal(t, 1, chat.UnknownParts)
}

// ukogan/claude-migration-assistant/issues/4
func TestExplainsClaudesManifest(t *testing.T) {
	manifest := `{"data_files":[{"filename":"conversations-000.zip","export_url":"https://claude.example/1"}]}`
	assert.Contains(t, refusal(t, manifest), "download conversations-000.zip")
}

// NateBJones-Projects/OB1/pull/455
func TestKeepsGeminisAnswers(t *testing.T) {
	got := read(t, zipOf(t, "Takeout/Meine Aktivitäten/Gemini-Apps/MeineAktivitäten.json", geminiJSON))
	require.Len(t, got.chats, 1)
	assert.Equal(t, []string{
		"user: Where can I hike?", "assistant: Try:\n\n1. Parks & piers\n2. Malls", "user: And in winter?", "assistant: Stay home.",
	}, script(got.chats[0].Turns))
	assert.Equal(t, map[transcripts.Reason]int{transcripts.ReasonNotAPrompt: 1, transcripts.ReasonOtherProduct: 1}, got.SkippedBy)
}

// purarue/google_takeout_parser/pull/95
func TestFindsGeminisTimeBetweenPromptAndAnswer(t *testing.T) {
	chat := only(t, geminiPage(geminiCell("Gemini Apps", "Prompted&nbsp;Is this &lt;b&gt; right?<br>Jan 1, 2020, 1:00:00 AM UTC<br>Attached 1 file.<br>"+
		`-  <a href="scan.pdf">scan.pdf</a><br>May 10, 2026, 3:46:09`+"\u202f"+`PM UTC<br><p>No.</p><div><pre><code>a  = 1</code></pre></div><br>`, "https://gemini.google.com/app/ab12")))
	assert.Equal(t, []string{"user: Is this <b> right?\nJan 1, 2020, 1:00:00 AM UTC", "assistant: No.\n\n```\na  = 1\n```"}, script(chat.Turns))
	assert.Equal(t, []string{"scan.pdf"}, chat.Turns[0].Files)
	assert.Equal(t, "ab12", chat.ID)
	assert.Equal(t, time.Date(2026, 5, 10, 15, 46, 9, 0, time.UTC), chat.Started)
}

// kenn-io/agentsview/pull/1330
func TestReadsGeminisWholeZoneOrNone(t *testing.T) {
	const unknown = "00:00"
	for stamp, utc := range map[string]string{
		"May 10, 2026, 3:00:00 PM GMT+5": "10:00", "May 10, 2026, 3:00:00 PM GMT+05": "10:00", "May 10, 2026, 3:00:00 PM GMT+5:30": "09:30",
		"May 10, 2026, 3:00:00 PM GMT-03:00": "18:00", "May 10, 2026, 3:00:00 PM PDT": "22:00", "10 May 2026, 15:00:00 CEST": "13:00",
		"May 10, 2026, 3:00:00 PM IST": unknown, "10 de mai. de 2026, 03:46:09 BRT": unknown,
	} {
		chat := only(t, geminiPage(geminiCell("Gemini Apps", "Prompted Hi<br>"+stamp+"<br><p>Hello</p>", "")))
		assert.Equal(t, utc, chat.Started.Format("15:04"), stamp)
		assert.Equal(t, []string{"user: Hi", "assistant: Hello"}, script(chat.Turns), stamp)
		assert.Equal(t, []transcripts.Warning{transcripts.Ungrouped}, chat.Warnings)
	}
}
