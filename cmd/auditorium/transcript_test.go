package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTranscriptReadsAPipe(t *testing.T) {
	from, to, err := os.Pipe()
	require.NoError(t, err)
	defer from.Close()
	_, err = to.WriteString("Me: Can I go?\nAI: Yes.")
	require.NoError(t, err)
	require.NoError(t, to.Close())

	var out strings.Builder
	require.NoError(t, transcriptCommand{File: fmt.Sprint("/dev/fd/", from.Fd())}.Run(invocation{Context: t.Context(), stdout: &out}))
	assert.Contains(t, out.String(), `[{"role":"user","text":"Can I go?"},{"role":"assistant","text":"Yes."}]`)
}
