package dbtest

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/internal/database"
	"auditorium/internal/sealing"
)

// Traces names every table, River's and the search index's too, and every file of the data folder that holds one of the texts.
func Traces(t testing.TB, db *database.DB, texts ...string) (found []string) {
	t.Helper()
	search := func(place string, content []byte) {
		for _, text := range texts {
			if bytes.Contains(content, []byte(text)) {
				found = append(found, text+" in "+place)
			}
		}
	}
	tx := db.Read(sealing.Verbatim(t.Context()))
	tables, err := database.TableNames(tx)
	require.NoError(t, err)
	for _, table := range tables {
		require.NoError(t, database.EachRow(tx.Table(table), func(row database.Row) error {
			encoded, err := json.Marshal(row)
			for _, value := range row {
				if raw, isBytes := value.([]byte); isBytes {
					encoded = append(encoded, raw...)
				}
			}
			search("table "+table, encoded)
			return err
		}))
	}
	require.NoError(t, filepath.WalkDir(db.Location.Folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		search("file "+entry.Name(), content)
		return err
	}))
	return found
}
