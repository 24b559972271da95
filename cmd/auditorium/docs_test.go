package main

import (
	"os"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheManualNamesEveryCommandAndSetting(t *testing.T) {
	manual, err := os.ReadFile("../../docs/settings.md")
	require.NoError(t, err)
	parser, err := kong.New(&commandLine{}, kong.NoDefaultHelp())
	require.NoError(t, err)
	flags := parser.Model.Flags
	for _, command := range parser.Model.Children {
		assert.Contains(t, string(manual), "`"+command.Name)
		if command.Name == "serve" {
			flags = append(flags, command.Flags...)
		}
	}
	for _, flag := range flags {
		assert.Contains(t, string(manual), "| `--"+flag.Name+"`")
	}
}
