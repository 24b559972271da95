package i18n

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/testenv"
	"auditorium/models"
)

// A key is the first argument of Msg, or the second of T and N. Keys passed to components are checked on the pages themselves.
var keyInSource = regexp.MustCompile(`(?:\bMsg\(|\bi18n\.[TN]\(\w+(?:\.Context\(\))?, )"([a-z0-9_.-]+)"[,)]`)

func TestEveryKeyInTheSourceIsInTheCatalogue(t *testing.T) {
	checked := 0
	require.NoError(t, filepath.WalkDir(testenv.Root(t), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path)
		for _, match := range keyInSource.FindAllSubmatch(source, -1) {
			checked++
			assert.NotContains(t, English().Print(models.Msg(models.Key(match[1]))), MissingMark, entry.Name())
		}
		return err
	}))
	assert.Greater(t, checked, 100, "the pattern no longer finds the keys")
}
