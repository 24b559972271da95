package database_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/clock"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

func TestSQLiteIsCopiedBeforeAMigration(t *testing.T) {
	at := dbtest.Location(t, database.SQLite)
	db, err := database.Connect(at, &clock.Clock{})
	require.NoError(t, err)
	defer db.Close()
	require.NoError(t, db.Migrate(t.Context(), 1))
	require.NoError(t, db.Write(t.Context(), func(tx *database.Tx) error { return database.UpdateInstance(tx, "url", "https://kept.example") }))
	require.NoError(t, db.Migrate(t.Context(), database.Latest))

	// Going back is a matter of renaming the copy.
	back := dbtest.Location(t, database.SQLite)
	require.NoError(t, os.Rename(filepath.Join(at.Folder, database.SQLiteFile+".schema-1"), filepath.Join(back.Folder, database.SQLiteFile)))
	copied, err := database.Connect(back, &clock.Clock{})
	require.NoError(t, err)
	defer copied.Close()
	version, err := database.SchemaVersion(copied.Read(t.Context()))
	require.NoError(t, err)
	assert.EqualValues(t, 1, version)
	instance, err := database.Instance(copied.Read(t.Context()))
	require.NoError(t, err)
	assert.EqualValues(t, "https://kept.example", instance.URL)
}

func TestTheCopyHoldsNoChatExportThatWasWaiting(t *testing.T) {
	const conversing, words = 8, "a chat that nobody chose to keep"
	at := dbtest.Location(t, database.SQLite)
	db, err := database.Connect(at, &clock.Clock{})
	require.NoError(t, err)
	defer db.Close()
	require.NoError(t, db.Migrate(t.Context(), conversing))
	require.NoError(t, db.Write(t.Context(), func(tx *database.Tx) error {
		require.NoError(t, tx.Omit("handle_look").Create(&models.Member{ID: "member", Handle: "uploader"}).Error)
		require.NoError(t, tx.Exec(
			"INSERT INTO imports (id, member_id, state, size, percent, created_at, expires_at) VALUES ('import', 'member', '', 0, 0, ?, ?)", tx.Now, tx.Now).Error)
		return tx.Exec("INSERT INTO import_chunks VALUES ('import', 0, ?)", strings.Repeat(words, 1000)).Error
	}))
	require.NoError(t, db.Migrate(t.Context(), database.Latest))

	copied, err := os.ReadFile(filepath.Join(at.Folder, database.SQLiteFile+".schema-8"))
	require.NoError(t, err)
	assert.True(t, bytes.Contains(copied, []byte("uploader")))
	assert.False(t, bytes.Contains(copied, []byte(words)))
	waiting, err := database.Count(db.Read(t.Context()).Table("import_chunks"))
	require.NoError(t, err)
	assert.Equal(t, 1, waiting, "the import itself goes on")
}

func TestANewerDatabaseIsRefused(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		db := dbtest.Open(t, dialect)
		require.NoError(t, db.Write(t.Context(), func(tx *database.Tx) error {
			return tx.Exec("INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)").Error
		}))
		_, err := database.Open(t.Context(), db.Location, &clock.Clock{})
		assert.ErrorContains(t, err, "run a newer Auditorium")
	})
}
