package redaction_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"auditorium/audit/redaction"
	"auditorium/models"
)

func TestText(t *testing.T) {
	for _, c := range []struct {
		phrases, text, want string
		wholeWords          bool
	}{
		{phrases: "José", text: "JOSE, Jose\u0301 and jo\u200bsé's", want: "_, _ and _'s"},
		{phrases: "Mary O'Neil", text: "Dear **Mary**\n O’Neil!", want: "Dear **_!"},
		{phrases: "Straße", text: "STRASSE 4", want: "_ 4"},
		{phrases: "Ann", text: "Ann is planning", want: "_ is _"},
		{phrases: "Ian", text: "Ian is Indian", want: "_ is Indian", wholeWords: true},
		{phrases: "王芳", text: "我叫王芳。", want: "我叫_。", wholeWords: true},
		{phrases: "a b|b c", text: "a b c d", want: "_ d"},
		{phrases: "la la", text: "la la la", want: "_"},
		{phrases: "Ted|.*| ", text: "Ted waits", want: "_ waits"},
	} {
		redactor, err := redaction.New(strings.Split(c.phrases, "|"), c.wholeWords)
		require.NoError(t, err)
		assert.Equal(t, strings.ReplaceAll(c.want, "_", redaction.Mark), redactor.Text(c.text))
	}
}

func TestRedactedTextExistsNowhereInTheEvidence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		letters := rapid.SampledFrom([]rune("qzQZéß王ж7 @"))
		text := rapid.StringOfN(letters, 0, 30, -1)
		phrases := rapid.SliceOfN(rapid.StringOfN(letters, 1, 3, -1), 1, 4).Draw(t, "phrases")
		secret := text.Draw(t, "before") + strings.Join(phrases, text.Draw(t, "between"))
		original := models.Evidence{
			Turns: []models.Turn{{Text: secret}}, Prompt: secret, Model: secret, Context: []string{secret}, Images: []models.Picture{{Alt: secret}},
		}
		redactor, err := redaction.New(phrases, false)
		require.NoError(t, err)
		evidence := redactor.Evidence(original)
		stored, err := json.Marshal(evidence)
		require.NoError(t, err)
		for _, phrase := range phrases {
			if phrase = strings.TrimSpace(phrase); phrase != "" {
				require.NotContains(t, strings.ToLower(string(stored)), strings.ToLower(phrase))
			}
		}
		require.True(t, utf8.ValidString(evidence.Prompt))
		require.Equal(t, secret, original.Turns[0].Text, "the conversation itself is left alone")
	})
}

func TestSuggest(t *testing.T) {
	got := redaction.Suggest(models.Evidence{
		Model:   "claude-20241022",
		Turns:   []models.Turn{{Text: "Write to ana.1234567@mail.example. Ring +44 20 7946 0958, (555) 010-4477 or (07700900123). 邮箱是li@qq.example谢谢"}},
		Context: []string{"ANA.1234567@mail.example, on 2026-05-10 12:30, in 1990-2020, paid 1 000 000, pi is 3.14159265, ٠١٢٣٤٥٦٧٨٩"},
	})
	assert.Equal(t, []redaction.Suggestion{
		{Kind: redaction.KindEmail, Phrase: "ana.1234567@mail.example"}, {Kind: redaction.KindEmail, Phrase: "li@qq.example"},
		{Kind: redaction.KindPhone, Phrase: "+44 20 7946 0958"}, {Kind: redaction.KindPhone, Phrase: "(555) 010-4477"},
		{Kind: redaction.KindPhone, Phrase: "07700900123"}, {Kind: redaction.KindPhone, Phrase: "٠١٢٣٤٥٦٧٨٩"},
	}, got)
}

func TestExcerptMarksWhatIsLeftOut(t *testing.T) {
	turns := []models.Turn{{Text: "a"}, {Text: "b"}, {Text: "c", Flagged: true}, {Text: "d"}, {Text: "e"}, {Text: "f"}, {Text: "g"}}
	evidence, err := redaction.Excerpt(turns, []int{5, 1, 2, 2})
	require.NoError(t, err)
	assert.Equal(t, []models.Turn{{Text: "b", OmittedBefore: 1}, {Text: "c", Flagged: true}, {Text: "f", OmittedBefore: 2}}, evidence.Turns)
	assert.Equal(t, 1, evidence.OmittedAfter)
	for _, chosen := range [][]int{nil, {-1}, {7}} {
		_, err := redaction.Excerpt(turns, chosen)
		assert.True(t, models.IsKind(err, models.KindInvalid), "%v", chosen)
	}
}
