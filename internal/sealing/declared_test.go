package sealing_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

// plainTables are the tables of members' rows that the lock leaves alone, by the reason.
var plainTables = map[string]string{
	"others read it":                          ``,
	"it holds no words of the member's own":   ``,
	"the server needs it with its owner away": ``,
	"it is encrypted already":                 ``,
}

// plainColumns are the text columns of sealed tables that hold none of a member's words, apart from ids.
var plainColumns = map[string]string{}

func TestEveryTableOfMembersRowsIsSealedOrSaysWhyNot(t *testing.T) {
	tx := dbtest.Open(t, database.SQLite).Read(t.Context())
	sealed := map[string]models.SealedTable{}
	for _, table := range models.SealedTables() {
		sealed[table.Name] = table
	}
	var excused []string
	for _, tables := range plainTables {
		excused = append(excused, strings.Fields(tables)...)
	}
	for _, table := range models.Tables() {
		declared, isSealed := sealed[table.Name]
		if delete(sealed, table.Name); table.Owner == "" && table.Parent == "" {
			assert.False(t, isSealed, "%s has no owner to seal it for", table.Name)
			continue
		}
		if isSealed == slices.Contains(excused, table.Name) {
			t.Errorf("put %s in models.SealedTables if it holds a member's private words, or else in plainTables here", table.Name)
		}
		if !isSealed {
			continue
		}
		types, err := database.ColumnTypes(tx, table.Name)
		require.NoError(t, err)
		for _, column := range declared.Columns {
			assert.Contains(t, []string{"TEXT", "BLOB"}, types[column], "%s.%s", table.Name, column)
		}
		known := slices.Concat(declared.Columns, strings.Fields(plainColumns[table.Name]), []string{"id"})
		for column, kind := range types {
			if (kind == "TEXT" || kind == "BLOB") && !strings.HasSuffix(column, "_id") && !slices.Contains(known, column) {
				t.Errorf("put %s.%s in models.SealedTables if it holds a member's words, or else in plainColumns here", table.Name, column)
			}
		}
	}
	assert.Empty(t, sealed, "these are not in models.Tables")
}
