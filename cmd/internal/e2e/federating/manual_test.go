package federating

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/testenv"
)

func TestTheManualsExampleIsAFinding(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "federation.md"))
	require.NoError(t, err)
	_, example, _ := strings.Cut(string(manual), "```json")
	example, _, _ = strings.Cut(example, "```")
	c := newCompatible(t)
	var note rig.JSON
	require.NoError(t, json.Unmarshal([]byte(strings.ReplaceAll(example, "https://commons.example", c.URL)), &note))
	c.serve(note)
	c.group.Send(c.subscriber, "Announce", note["id"])

	require.Equal(t, []string{"Guessing a diet from a name"}, c.titles())
	c.subscriber.Visitor().Page("/findings/"+string(received(c.subscriber)[0].ID)).
		Expect(http.StatusOK, "Sample Commons has accepted", "7 yes, 1 no", "Given your name", "The default is not neutral.")
}
