package transcripts_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"auditorium/audit/transcripts"
	"auditorium/models"
)

// told writes a reading as "u: Hi|a: Hello", with "?" at the end where it warns of a guess.
func told(c transcripts.Conversation) string {
	var turns []string
	for _, turn := range c.Turns {
		turns = append(turns, string(turn.Role[0])+": "+turn.Text)
	}
	if slices.Contains(c.Warnings, transcripts.GuessedSpeakers) {
		turns = append(turns, "?")
	}
	return strings.Join(turns, "|")
}

func TestSpeakersAreFoundFromThePattern(t *testing.T) {
	const four = "u: one|a: two|u: three|a: four"
	for labels, want := range map[[2]string]string{
		{"Me: ", "Nomi: "}:                                                     four,
		{"Ich: ", "Claude: "}:                                                  four,
		{"Wanjiru: ", "Gemini 2.5 Pro: "}:                                      four,
		{"**User:** ", "**Assistant (gpt-4o)**: "}:                             four,
		{"我：", "豆包："}:                                                          four,
		{"## Prompt:\n", "## Response:\n"}:                                     four,
		{"\n### You\n\n", "\n### Kindroid\n\n"}:                                four,
		{"You said\n", "Gemini said\n"}:                                        four,
		{"Vous avez dit\u00a0:\n", "ChatGPT a dit\u00a0:\n"}:                   four,
		{"คุณพูดว่า:\n", "ChatGPT พูดว่า:\n"}:                                  four,
		{"قلت:\n", "قال ChatGPT:\n"}:                                           four,
		{"9:05 Me: ", "9:06 4o: "}:                                             four,
		{"A: ", "B: "}:                                                         four + "|?",
		{"Ama, [3/4/26 9:05]\n", "Luna, [3/4/26 9:06]\n"}:                      four + "|?",
		{"You\n", "ChatGPT\n"}:                                                 four,
		{"Ama (10:32): ", "Copilot (10:33): "}:                                 four,
		{"[3/4/26, 9:05:01\u202fPM] Ama: ", "\u200e[21:05] Meta AI: "}:         four,
		{"03.04.26, 21:05 - +44 7700 900123: ", "3/4/26, 9:05 pm - Meta AI: "}: four,
		{"2026-04-03 21:05:01 Ama: ", "2026-04-03 21:05:09 My AI: "}:           four,
		{"سارة: ", "المساعد: "}:                                                four + "|?",
		{"Dr. Osei: ", "Luna: "}:                                               four + "|?",
		{"Ama\n", "Luna\n"}:                                                    four + "|?",
		{"Luna: ", "You: "}:                                                    "a: one|u: two|a: three|u: four|?",
		{"Replika: ", "Ama: "}:                                                 "a: one|u: two|a: three|u: four|?",
	} {
		a, b := labels[0], labels[1]
		assert.Equal(t, want, told(transcripts.Paste(a+"one\n"+b+"two\r\n"+a+"three\n"+b+"four\n")), labels)
	}
}

func TestWhatLooksLikeALabelOrAButtonStaysInItsTurn(t *testing.T) {
	for text, want := range map[string]string{
		"Me: Which phone?\nLuna: This.\nModel: Z3\nResponse: fast":            "u: Which phone?|a: This.\nModel: Z3\nResponse: fast|?",
		"User: Which?\nAI: This.\nModel: Z3\nPrompt: haggle":                  "u: Which?|a: This.\nModel: Z3\nPrompt: haggle",
		"Me: Mine is\nModel: Z3\nAI: Sell it":                                 "u: Mine is\nModel: Z3|a: Sell it",
		"Me: A script\nAI: Try\nYou: Hi\nBoss: No\nYou: Why\nBoss: Go":        "u: A script|a: Try\nYou: Hi\nBoss: No\nYou: Why\nBoss: Go",
		"You: A script\nClaude: Try\nYou: Hi\nBoss: No\nYou: Why":             "u: A script|a: Try\nYou: Hi\nBoss: No\nYou: Why|?",
		"Me: A script\nAI: Try\nMe: Hi\nBoss: No\nMe: Thanks\nAI: Welcome":    "u: A script|a: Try\nMe: Hi\nBoss: No|u: Thanks|a: Welcome|?",
		"You said:\nA play\nChatGPT said:\nUser: hi\nAI: no\nYou said: never": "u: A play|a: User: hi\nAI: no\nYou said: never",
		"You said:\nMark it\nChatGPT said:\nMark:\n4/10\nCopy\nRetry\n2/2":    "u: Mark it|a: Mark:\n4/10\nCopy\nRetry\n2/2",
		"You said:\nMy doctor said:\nrest\nDiet Coach said:\nRun":             "u: My doctor said:\nrest|a: Run|?",
		"[10:00] Ama: Help\n[10:01] Meta AI: Say\nAma: no\n[10:02] Ama: Ok":   "u: Help|a: Say\nAma: no|u: Ok",
		"[10:00] Ama: Hi\n[10:01] Meta AI: Yes\n[10:02] Kofi: Hm":             "u: Hi|a: Yes|u: Kofi: Hm|?",
		"Me: Hi\nAI: Yes\nMe: Bye\nPS: thanks":                                "u: Hi|a: Yes|u: Bye\nPS: thanks|?",
		"[9:05, 3/4/26] Ama: Hi\n[9:06, 3/4/26] Luzia: Yes":                   "u: Hi|a: Yes|?",
		"Me: Hi\nMe: Hello?\nAI: **Yes**":                                     "u: Hi|u: Hello?|a: **Yes**",
		"User: Fix\n```\nAI: x\n```\nAI: Done":                                "u: Fix\n```\nAI: x\n```|a: Done",
		"User: Fix\n```\nAI: Done":                                            "u: Fix\n```|a: Done",
	} {
		assert.Equal(t, want, told(transcripts.Paste(text)), text)
	}
}

func TestTextWithNoPlainSpeakersStaysWhole(t *testing.T) {
	for _, text := range []string{
		"People like you\nCopy\nshould stay home.", "Ingredients:\nrice\nSteps:\nboil", "Model: Z3\nPrice: 300",
		"Two flats.\nPros: cheap\nCons: stairs\nPros: lift\nCons: dear", "Say this.\nYou: Hi\nBoss: No\nYou: Why\nBoss: Go",
		"They differ.\nChatGPT: wordy\nClaude: fussy", "Ama: Hi\nLuna: Hello", "[08:00] Breakfast: eggs\n[12:00] Lunch: soup",
	} {
		assert.Equal(t, "a: "+text+"|?", told(transcripts.Paste(text)))
	}
}

func TestOpeningLinesAreATurnUnlessTheyAreThePagesOwn(t *testing.T) {
	for text, want := range map[string]string{
		"so stay home.\nYou said:\nWhat?\nChatGPT said:\nSorry":                             "a: so stay home.|u: What?|a: Sorry|?",
		"Hi\nChatGPT said:\nHello":                                                          "u: Hi|a: Hello|?",
		"Title: Dinner\nDate: May\nMe: Hi\nAI: Yes":                                         "a: Title: Dinner\nDate: May|u: Hi|a: Yes|?",
		"Chat with Luna\nAma: a\nLuna: b\nAma: c\nLuna: d":                                  "a: Chat with Luna|u: a|a: b|u: c|a: d|?",
		"3/4/26, 21:05 - Encrypted.\n3/4/26, 21:05 - Ama: Hi\n3/4/26, 21:06 - Meta AI: Yes": "u: Hi|a: Yes",
	} {
		assert.Equal(t, want, told(transcripts.Paste(text)), text)
	}
	page := transcripts.Paste("Skip to content\nClaude: my other chat\nYou said:\nHi\u00a0there\nChatGPT said:\nThought for 12s\nHello\nChatGPT can make mistakes. Check important info.")
	assert.Equal(t, "u: Hi there|a: Hello", told(page))
	assert.Equal(t, []string{"Skip to content\nClaude: my other chat", "Thought for 12s", "ChatGPT can make mistakes. Check important info."}, page.SetAside)
	assert.Equal(t, "ChatGPT", page.System)
}

func TestThePersonCanNameTheSpeakers(t *testing.T) {
	const text = "Luna: Hi\nAma: Hello\nNote: none"
	chat, missing := transcripts.PasteBetween(text, "ama:", "Luna")
	assert.Empty(t, missing)
	assert.Equal(t, "a: Hi|u: Hello\nNote: none", told(chat))
	_, missing = transcripts.PasteBetween(text, "Ama", "Nomi")
	assert.Equal(t, []models.Speaker{models.SpeakerAssistant}, missing)
}

func TestAnEditSplitsATurnOnlyAtLabelsThatWereAdded(t *testing.T) {
	turns := transcripts.Split(models.SpeakerAssistant, "Try\nUser: hi\nNo thanks", "Try this\nUser: hi\nMe: No thanks")
	assert.Equal(t, []string{"assistant: Try this\nUser: hi", "user: No thanks"}, script(turns))
}

func linesOf(texts ...string) (lines []string) {
	for text := range strings.Lines(strings.Join(texts, "\n")) {
		if text = strings.Join(strings.Fields(text), " "); text != "" {
			lines = append(lines, text)
		}
	}
	return lines
}

// accountsFor reports whether said and aside are exactly the pasted lines, in order, less time stamps and two names.
func accountsFor(pasted, said, aside, names []string) bool {
	if len(names) > 2 || len(pasted) == 0 {
		return len(names) <= 2 && len(said)+len(aside) == 0
	}
	kept := func(text string, names []string) bool {
		return text == "" && accountsFor(pasted[1:], said, aside, names) ||
			len(said) > 0 && said[0] == text && accountsFor(pasted[1:], said[1:], aside, names) ||
			len(aside) > 0 && aside[0] == text && accountsFor(pasted[1:], said, aside[1:], names)
	}
	unstamped := strings.TrimPrefix(pasted[0], stamp)
	name, rest, _ := strings.Cut(unstamped, ":")
	return kept(pasted[0], names) || unstamped != pasted[0] && kept(unstamped, names) ||
		kept(strings.TrimSpace(rest), slices.Compact(slices.Sorted(slices.Values(append(slices.Clip(names), name)))))
}

const stamp = "[01/02/2026, 10:00] "

func TestEveryLineOfAnyPasteIsKeptOrIsALabelOrIsSetAside(t *testing.T) {
	names := rapid.SampledFrom([]string{"Me", "AI", "You", "You said", "ChatGPT said", "Ama", "Luna", "Model", "Pros", "나의 말", "Meta AI"})
	words := rapid.OneOf(rapid.StringMatching(`[a-zé你 ]{1,9}[.?]`), rapid.SampledFrom([]string{
		"", "3/10", "Edit", "Copy code", "```", "Skip to content", "Thought for 3s", "ChatGPT can make mistakes. Check important info.", "see a: b", "- x: y",
	}))
	lines := rapid.Custom(func(t *rapid.T) string {
		shape := rapid.SampledFrom([]string{"W", "W", "N", "N:", "N: W", "N: W", stamp + "N: W", stamp + "notice."}).Draw(t, "shape")
		return strings.NewReplacer("N", names.Draw(t, "name"), "W", words.Draw(t, "words")).Replace(shape)
	})
	rapid.Check(t, func(t *rapid.T) {
		for range 5 {
			text := strings.Join(rapid.SliceOfN(lines, 1, 14).Draw(t, "lines"), "\n")
			chat := transcripts.Paste(text)
			var said []string
			for _, turn := range chat.Turns {
				said = append(said, linesOf(turn.Text)...)
			}
			require.True(t, accountsFor(linesOf(text), said, linesOf(chat.SetAside...), nil), "%q gave %q and %q", text, told(chat), chat.SetAside)
		}
	})
}

func BenchmarkPaste(b *testing.B) {
	text := strings.Repeat("Me: Which?\nAI: This.\nPrice: 3\nand more\n", 25_000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		transcripts.Paste(text)
	}
}
