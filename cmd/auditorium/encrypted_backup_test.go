package main

import (
	"archive/zip"
	"os"
	"path/filepath"
	"testing"

	"filippo.io/age"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnEncryptedBackupRestoresWithAnyOfItsKeysAndNoOther(t *testing.T) {
	folder := t.TempDir()
	at := func(name string) string { return filepath.Join(folder, name) }
	newKey := func(name string) string {
		identity, err := age.GenerateX25519Identity()
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(at(name), []byte("# a comment\n"+identity.String()+"\n"), 0o600))
		return identity.Recipient().String()
	}
	first, second, _ := newKey("first"), newKey("second"), newKey("stranger")
	backUp := func(flags ...string) error {
		return run(append([]string{"backup", at("backup"), "--data", at("data")}, flags...))
	}
	restore := func(file string, flags ...string) error {
		return run(append([]string{"restore", at(file), "--data", at("new")}, flags...))
	}
	require.NoError(t, run([]string{"init", "--name", "N", "--handle", "n", "--founder", "ada", "--data", at("data")}))

	for _, key := range []string{"age1nonsense", ""} {
		assert.ErrorContains(t, backUp("--encrypt-to", key), "not an age public key")
	}
	assert.NoFileExists(t, at("backup"))
	require.NoError(t, backUp("--encrypt-to", first))
	require.NoError(t, backUp("--encrypt-to", first, "--encrypt-to", second), "an earlier one is replaced")
	_, err := zip.OpenReader(at("backup"))
	require.ErrorIs(t, err, zip.ErrFormat)

	whole, err := os.ReadFile(at("backup"))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(at("cut"), whole[:len(whole)-20], 0o600))
	assert.ErrorContains(t, restore("backup"), "pass --identity")
	assert.ErrorContains(t, restore("backup", "--identity", at("stranger")), "another key")
	assert.ErrorContains(t, restore("backup", "--identity", at("cut")), "holds no age secret key")
	assert.ErrorContains(t, restore("cut", "--identity", at("first")), "damaged or cut short")
	assert.NoDirExists(t, at("new"))

	require.NoError(t, restore("backup", "--identity", at("second")))
	assert.NoError(t, run([]string{"ledger", "verify", "--data", at("new")}))
}
