package main

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/config"
)

func TestALanguagesTemplateCanBeFilledInBitByBit(t *testing.T) {
	data := t.TempDir()
	left := func() string {
		var out, log bytes.Buffer
		require.NoError(t, languageCommand{Tag: "pl"}.Run(invocation{
			Context: t.Context(), storage: config.Storage{Data: data}, stdout: &out, log: slog.New(slog.NewTextHandler(&log, nil)),
		}))
		assert.Empty(t, log.String())
		return out.String()
	}
	const line = `"language.title" = "Language"` + "\n"
	template := left()
	require.Contains(t, template, line)
	require.NoError(t, os.MkdirAll(filepath.Join(data, "locales", "pl"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(data, "locales", "pl", "all.toml"), []byte(strings.Replace(template, line, `"language.title" = "Język"`+"\n", 1)), 0o600))
	assert.Equal(t, strings.Replace(template, line, "", 1), left())
}
