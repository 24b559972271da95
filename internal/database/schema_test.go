package database_test

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/lists"
	"auditorium/internal/testenv"
	"auditorium/models"
)

type foreignKey struct {
	Table    string
	From     string
	OnDelete string
}

func TestEveryTableDeclaresItsExportErasureAndBackup(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		names, err := database.TableNames(dbtest.Open(t, dialect).Read(t.Context()))
		require.NoError(t, err)
		declared := lists.Map(models.Tables(), func(table models.Table) string { return table.Name })
		for _, name := range names {
			// The migrator's own table, the job queue's, and those in which SQLite indexes search_entries.
			internal := name == "goose_db_version" || strings.HasPrefix(name, "river_") || strings.HasPrefix(name, "search_index")
			assert.True(t, internal || slices.Contains(declared, name), "declare the table %s in models.Tables", name)
		}
	})
}

func TestDeclarationsAgreeWithTheSchema(t *testing.T) {
	tx := dbtest.Open(t, database.SQLite).Read(t.Context())
	declared := map[string]models.Table{}
	for _, table := range models.Tables() {
		declared[table.Name] = table
		assert.DirExists(t, filepath.Join(testenv.Root(t), cmp.Or(table.Writer, "no writer")), "%s must name its writer", table.Name)
	}
	for _, table := range models.Holdings() {
		name := table.Name
		var keys []foreignKey
		require.NoError(t, tx.Raw("SELECT * FROM pragma_foreign_key_list(?)", name).Scan(&keys).Error)
		columns, err := database.Column[string](tx.Table("pragma_table_info(?)", name), "name")
		require.NoError(t, err)
		require.NotEmpty(t, columns, "%s is declared and does not exist", name)
		assert.Subset(t, columns, table.Secret, name)

		switch table.Erasure {
		case models.EraseRows, models.EraseOwner, models.EraseWords:
			assert.True(t, slices.Contains(columns, table.Owner) || table.Parent != "", "%s needs an owner", name)
		case models.EraseWithParent:
			assert.True(t, slices.ContainsFunc(keys, func(key foreignKey) bool { return key.OnDelete == "CASCADE" }), "%s must cascade", name)
		default:
			assert.Equal(t, models.EraseNothing, table.Erasure, "%s must say what erasure does", name)
		}
		if table.Export {
			assert.True(t, table.Owner != "" || table.Parent != "", "%s cannot be exported without an owner", name)
		}
		if slices.Contains(columns, "anonymous") && slices.Contains(columns, "author_id") {
			assert.Contains(t, columns, "moderation", "%s is content with a byline, and needs a moderation state", name)
			assert.NotEqual(t, models.EraseNothing, table.Erasure, name)
		}
		for _, key := range keys {
			assert.False(t, declared[key.Table].Transient && !table.Transient, "%s would be restored without %s", name, key.Table)
		}
	}
}

// Without one, deleting a single row reads the whole of the other table, while every writer waits.
func TestEveryKeyThatFollowsADeletionHasAnIndex(t *testing.T) {
	var unindexed []string
	require.NoError(t, dbtest.Open(t, database.SQLite).Read(t.Context()).Raw(`
		SELECT t.name || '.' || k."from" FROM sqlite_schema t, pragma_foreign_key_list(t.name) k
		WHERE t.type = 'table' AND k.on_delete <> 'NO ACTION' AND NOT EXISTS (
			SELECT 1 FROM pragma_index_list(t.name) i, pragma_index_info(i.name) c WHERE c.seqno = 0 AND c.name = k."from")`).Scan(&unindexed).Error)
	assert.Empty(t, unindexed)
}
