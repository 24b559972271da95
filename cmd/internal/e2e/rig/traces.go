package rig

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/stretchr/testify/require"

	"auditorium/internal/database"
)

// Traces names every table, River's and the search index's too, and every file of the data folder that holds the text.
func (in *Instance) Traces(text string) (found []string) {
	in.t.Helper()
	tx := in.DB.Read(in.t.Context())
	tables, err := database.TableNames(tx)
	require.NoError(in.t, err)
	for _, table := range tables {
		require.NoError(in.t, database.EachRow(tx.Table(table), func(row database.Row) error {
			encoded, err := json.Marshal(row)
			for _, value := range row {
				if raw, isBytes := value.([]byte); isBytes {
					encoded = append(encoded, raw...)
				}
			}
			if bytes.Contains(encoded, []byte(text)) {
				found = append(found, "table "+table)
			}
			return err
		}))
	}
	require.NoError(in.t, filepath.WalkDir(in.Data, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		if bytes.Contains(content, []byte(text)) {
			found = append(found, "file "+entry.Name())
		}
		return err
	}))
	return found
}
