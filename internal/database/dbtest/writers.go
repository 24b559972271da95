package dbtest

import (
	"errors"
	"path"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

var (
	writeStatement = regexp.MustCompile("^\\s*(?:INSERT INTO|UPDATE|DELETE FROM) [\"`]?(\\w+)[\"`]?(?: SET [\"`]?(\\w+))?")
	// Tests arrange their own rows, and hiding, erasure, sealing and restore work on every table from its declaration.
	anyTableWriter = regexp.MustCompile(`_test\.go$|test/[^/]+$|/e2e/|/governance/members/erase[^/]*$|/internal/backup/|/internal/content/|/internal/sealing/`)
)

// WatchWriters fails the test if a package writes a table that models.Tables gives to another. Call it before the database is in use.
func WatchWriters(t testing.TB, db *database.DB) {
	t.Helper()
	tables := map[string]models.Table{}
	for _, table := range models.Tables() {
		tables[table.Name] = table
	}
	check := func(query *gorm.DB) {
		written := writeStatement.FindStringSubmatch(query.Statement.SQL.String())
		if written == nil {
			return
		}
		table, declared := tables[written[1]]
		writer := table.Writer
		if other, found := table.ColumnWriters[written[2]]; found {
			writer = other
		}
		if pkg, file := caller(); declared && pkg != writer && !anyTableWriter.MatchString(file) {
			t.Errorf("%s writes %s, which only %s may", file, table.Name, writer)
		}
	}
	require.NoError(t, db.Write(t.Context(), func(tx *database.Tx) error {
		const name = "dbtest:writers"
		on := tx.Callback()
		return errors.Join(
			on.Create().Register(name, check), on.Update().Register(name, check), on.Delete().Register(name, check),
			on.Raw().Register(name, check), on.Row().Register(name, check), on.Query().Register(name, check))
	}))
}

// caller is the package and file that asked for the statement, past the helpers that only pass it on.
// It goes by the file, as a closure takes the name of whatever function it is inlined into.
func caller() (pkg, file string) {
	const here = "internal/database/dbtest"
	_, self, _, _ := runtime.Caller(0)
	root := strings.TrimSuffix(path.Dir(self), here)
	stack := make([]uintptr, 32)
	for frames := runtime.CallersFrames(stack[:runtime.Callers(0, stack)]); ; {
		frame, more := frames.Next()
		pkg, ours := strings.CutPrefix(path.Dir(frame.File), root)
		passesOn := (pkg == here || pkg == "internal/database") && !strings.Contains(frame.Function, ".UpdateInstance")
		if !more || ours && !passesOn {
			return pkg, frame.File
		}
	}
}
