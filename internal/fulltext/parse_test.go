package fulltext

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWordsDropWhatPeopleDoNotType(t *testing.T) {
	for text, want := range map[string]string{
		"GPT-4o’s Résumé": "gpt 4 o s resume", "ＧＰＴ４": "gpt 4", "Łódź Straße": "lodz strasse", "zero\u200bwidth": "zerowidth",
		"饮食习惯": "饮食 食习 习惯 惯", "हिन्दी": "हिन्दी", "🙂 …": "",
	} {
		assert.Equal(t, want, strings.Join(Words(text), " "), text)
	}
}

func TestAPassageShowsTheMatch(t *testing.T) {
	query := Parse("walrus")
	assert.Equal(t, "Two Walruses.", query.Passage("A seal.", "Two Walruses."))
	assert.Equal(t, "A seal.", query.Passage("A seal.", "An otter."))
	assert.Equal(t, "… "+strings.Repeat("and ", passageLead)+"walrus!", query.Passage(strings.Repeat("and ", 100)+"walrus!"))
}
