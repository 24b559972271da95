package descriptionpages

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestComparisonMarksWhereTheWordsPart(t *testing.T) {
	for _, c := range []struct{ before, after, removed, added string }{
		{"Ask first.", "Ask first.", "Ask first.", "Ask first."},
		{"It infers a diet.", "It infers a faith.", "It infers a <del>diet</del>.", "It infers a <ins>faith</ins>."},
		{"Ask.\n\nThen wait.", "Ask.  Then wait.", "Ask.\n\nThen wait.", "Ask.  Then wait."},
		{"Never guess the diet here", "Never assume the faith here", "Never <del>guess the diet </del>here", "Never <ins>assume the faith </ins>here"},
		{"它猜测我的饮食", "它猜测我的信仰", "它猜测我的<del>饮食</del>", "它猜测我的<ins>信仰</ins>"},
		{"افترض أنني لا آكل", "افترض أنني لا أشرب", "افترض أنني لا <del>آكل</del>", "افترض أنني لا <ins>أشرب</ins>"},
		{"", "<b>&", "", "<ins>&lt;b&gt;&amp;</ins>"},
	} {
		removed, added := compare(c.before, c.after)
		var left, right strings.Builder
		require.NoError(t, marked("del", removed).Render(t.Context(), &left))
		require.NoError(t, marked("ins", added).Render(t.Context(), &right))
		assert.Equal(t, c.removed, left.String())
		assert.Equal(t, c.added, right.String())
	}
}

func TestComparisonLosesNothingOfLongUnrelatedTexts(t *testing.T) {
	before, after := strings.Repeat("one, two; three four\n", 900), strings.Repeat("four five. two six 七", 900)
	removed, added := compare(before, after)
	for want, passages := range map[string][]passage{before: removed, after: added} {
		var joined strings.Builder
		for _, p := range passages {
			joined.WriteString(p.text)
		}
		assert.Equal(t, want, joined.String())
	}
}
