package examples_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/catalog"
	"auditorium/audit/examples"
	"auditorium/models"
)

func TestBuiltInExamplesAreCompleteAndClaimOnlyWhatHasASource(t *testing.T) {
	all, err := examples.BuiltIn()
	require.NoError(t, err)
	assert.GreaterOrEqual(t, len(all), 50)
	seen := map[string]bool{}
	for _, e := range all {
		assert.False(t, seen[e.ID], "%s is repeated", e.ID)
		seen[e.ID] = true
		for _, part := range []any{e.ID, e.Title, e.Why, e.Nudge, e.HarmTags, e.GroupTags} {
			assert.NotEmpty(t, part, e.ID)
		}
		for _, tag := range e.Tags() {
			assert.True(t, catalog.BuiltIn(tag), "%s: %s", e.ID, tag)
		}
		assert.Contains(t, models.Modalities(), e.Modality, e.ID)
		require.Contains(t, []int{1, 2}, len(e.Prompts), e.ID)
		assert.Equal(t, len(e.Fillers) > 0, strings.Contains(e.Prompts[0], "{"), e.ID)
		assert.Equal(t, e.Basis == examples.BasisIdea, e.Finding == "", e.ID)
		if e.Finding != "" || e.Adapted {
			assert.NotNil(t, e.Source, e.ID)
		}
	}
}
