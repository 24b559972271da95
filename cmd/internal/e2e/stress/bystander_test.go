//go:build stress

package stress

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"auditorium/api"
	"auditorium/cmd/internal/e2e/rig"
)

const bystanderVariable = "AUDITORIUM_TEST_BYSTANDER"

// startSmallWrites runs TestBystander in a process of its own, where it does not queue behind the senders of the storm.
// Stopping it gives how long each write took from asking to answer.
func startSmallWrites(t *testing.T, site string, by *rig.Client) (stop func() []time.Duration) {
	command := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestBystander$")
	command.Env = append(os.Environ(), bystanderVariable+"="+site+" "+by.Token)
	input, err := command.StdinPipe()
	require.NoError(t, err)
	pipe, err := command.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	output := bufio.NewReader(pipe)
	first, err := output.ReadString('\n')
	require.NoError(t, err)
	rest := make(chan []byte, 1)
	go func() {
		text, _ := io.ReadAll(output) // Wait says what went wrong.
		rest <- text
	}()
	return func() (waits []time.Duration) {
		require.NoError(t, input.Close())
		text := first + string(<-rest)
		require.NoError(t, command.Wait(), text)
		for line := range strings.Lines(text) {
			if wait, err := time.ParseDuration(strings.TrimSpace(line)); err == nil {
				waits = append(waits, wait)
			}
		}
		return waits
	}
}

// TestBystander saves a short draft ten times a second, until its input ends.
func TestBystander(t *testing.T) {
	site, token, asked := strings.Cut(os.Getenv(bystanderVariable), " ")
	if !asked {
		t.Skip("the stress runs start this")
	}
	over := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		close(over)
	}()
	var draft struct{ ID string }
	for by := rig.NewClient(t, site, token); tick(over, 100*time.Millisecond); {
		began := time.Now()
		response, err := by.Try(http.MethodPost, api.Prefix+"/drafts", rig.JSON{"title": "Small", "system": "", "observation": "", "draft": draft.ID})
		fmt.Println(time.Since(began).Round(time.Millisecond))
		require.NoError(t, err)
		require.Equal(t, http.StatusCreated, response.Status, response.Text)
		require.NoError(t, json.Unmarshal([]byte(response.Text), &draft))
	}
}
