package ledger

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/i18n"
	"auditorium/internal/testenv"
	"auditorium/models"
)

// declared finds the values of a type's constants in package models.
func declared(t *testing.T, typeName string) (values []string) {
	files, err := filepath.Glob(filepath.Join(testenv.Root(t), "models", "*.go"))
	require.NoError(t, err)
	constant := regexp.MustCompile(`\b` + typeName + ` += "([^"]+)"`)
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, match := range constant.FindAllSubmatch(source, -1) {
			values = append(values, string(match[1]))
		}
	}
	require.NotEmpty(t, values, "the pattern no longer finds %s", typeName)
	return values
}

func TestEveryKindOfEntryHasASentence(t *testing.T) {
	kinds := declared(t, "EntryKind")
	for _, act := range declared(t, "ActKind") {
		kinds = append(kinds, "moderation."+act)
	}
	for _, state := range declared(t, "AppealState") {
		if models.AppealState(state) != models.AppealMoot { // The act's own entry says why.
			kinds = append(kinds, "appeal."+state)
		}
	}
	for _, kind := range kinds {
		assert.NotContains(t, names{}.view(i18n.English(), models.LedgerEntry{Kind: models.EntryKind(kind)}).Sentence, i18n.MissingMark)
	}
}
