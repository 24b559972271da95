package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/database"
	"auditorium/internal/i18n"
)

func TestASlipOfTheHandLosesNothing(t *testing.T) {
	folder := t.TempDir()
	data, typo, archive := filepath.Join(folder, "data"), filepath.Join(folder, "dtaa"), filepath.Join(folder, "backup.zip")
	command := func(args ...string) error { return run(append(args, "--data", data)) }
	assert.Contains(t, i18n.English().Error(command("init", "--name", "N", "--handle", "My Group", "--founder", "ada")), "--handle: ")
	require.NoError(t, command("init", "--name", "N", "--handle", "n", "--founder", "ada"))

	assert.ErrorContains(t, command("backup", filepath.Join(data, database.SQLiteFile)), "is not a backup")
	assert.ErrorContains(t, command("backup", folder), "is a folder")
	assert.NoError(t, command("backup", archive))
	assert.NoError(t, command("backup", archive), "an earlier backup is replaced")
	assert.Contains(t, i18n.English().Error(command("member", "add", "dan", "a b")), `"a b": `)

	for _, args := range [][]string{{"backup", archive}, {"ledger", "verify"}, {"deliveries", "send"}, {"member", "add", "dan"}} {
		assert.ErrorContains(t, run(append(args, "--data", typo)), "there is no community in", args)
	}
	assert.NoDirExists(t, typo)
	assert.ErrorContains(t, run([]string{"ledger", "verify", "--data", ""}), "is empty")

	empty := filepath.Join(folder, "secret")
	require.NoError(t, os.WriteFile(empty, []byte("\n"), 0o600))
	t.Setenv("AUDITORIUM_DATABASE_FILE", empty)
	assert.ErrorContains(t, command("ledger", "verify"), "which is empty")
}
