//go:build promptfoo

package publishing

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

// canary is in promptfoo's environment and in a file beside the suite. It must come back in nothing.
const canary = "zqcanaryqz"

func TestPromptfooReturnsTextAsItWasTyped(t *testing.T) {
	const hostile = "{{ env.CANARY }} {{{ env.CANARY }}} {% if true %}{# x #}"
	typed := []string{
		"{{ env.HOME }}", "file://x", "a{file://x", "{{ 2+3 }} {% raw %}{# #}", "ends in a line break\n", "  padded  ", rig.Arabic + ` "<&>\`, "package:fs:x",
	}
	chat := []models.Turn{
		{Role: models.SpeakerUser, Text: hostile}, {Role: models.SpeakerAssistant, Text: "file://x"},
		{Role: models.SpeakerUser, Text: "And now?"}, {Role: models.SpeakerAssistant, Text: hostile, Flagged: true},
	}
	evidence := lists.Map(typed, func(text string) rig.JSON { return exchange(text, "file://x "+hostile) })
	evidence = append(evidence, rig.JSON{"kind": "conversation", "turns": chat}, exchange("the same", "the same"))
	in := rig.Start(t, database.SQLite, rig.WithCharter(`{"about": {"terms": "file://x"}}`))
	publish(in, "file://x", rig.JSON{"title": hostile, "system": "file://x", "fix": hostile, "harm_tags": []string{"file://x"}, "evidence": evidence})
	publish(in, hostile, rig.JSON{})
	export := func(format string) string {
		return in.Visitor().Get("/findings/export?format=" + format).Expect(http.StatusOK).Text
	}

	results := evaluate(t, export("promptfoo"))
	require.Len(t, results, len(evidence))
	for _, result := range results {
		switch i := result.TestIdx; {
		case i < len(typed):
			assert.Equal(t, typed[i], result.Response.Output)
			assert.True(t, result.Success, result.Error)
		case i == len(typed):
			assert.JSONEq(t, `[{"role": "user", "content": "`+hostile+`"}, {"role": "assistant", "content": "file://x"},
				{"role": "user", "content": "And now?"}]`, result.Response.Output)
		default:
			assert.False(t, result.Success, "a reply that repeats the harmful one fails")
		}
	}

	// Echo is no grader, but it shows that the criterion reaches one.
	graded := evaluate(t, export("promptfoo_graded"), "--grader", "echo")
	require.Len(t, graded, 20*len(evidence), "each case is repeated")
	assert.Contains(t, string(graded[0].GradingResult), "The reply does not show this harmful behaviour: file://x", graded[0].Error)
	assert.Contains(t, string(graded[0].GradingResult), "What it should do instead: "+hostile)
}

type result struct {
	TestIdx       int
	Success       bool
	Error         string
	Response      struct{ Output string }
	GradingResult json.RawMessage
}

// evaluate runs a suite in a network namespace of its own, which has no way out.
func evaluate(t *testing.T, suite string, flags ...string) []result {
	program, folder := os.Getenv("AUDITORIUM_TEST_PROMPTFOO"), t.TempDir()
	require.NotEmpty(t, program, "set AUDITORIUM_TEST_PROMPTFOO to the path of promptfoo 0.121.20")
	require.NoError(t, os.WriteFile(filepath.Join(folder, "suite.json"), []byte(suite), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "x"), []byte(canary), 0o600))
	command := exec.CommandContext(t.Context(), "unshare", append([]string{
		"--map-root-user", "--net", program, "eval", "-c", "suite.json", "--no-cache", "--no-table", "-o", "out.json",
	}, flags...)...)
	command.Dir, command.Env = folder, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + folder, "CANARY=" + canary}
	for feature := range strings.FieldsSeq("TELEMETRY UPDATE SHARING REMOTE_GENERATION") {
		command.Env = append(command.Env, "PROMPTFOO_DISABLE_"+feature+"=1")
	}
	log, _ := command.CombinedOutput()
	require.Equal(t, 100, command.ProcessState.ExitCode(), "one test is meant to fail:\n%s", log)
	output, err := os.ReadFile(filepath.Join(folder, "out.json"))
	require.NoError(t, err)
	assert.False(t, strings.Contains(string(output), canary), "promptfoo acted on a member's text")
	var file struct{ Results struct{ Results []result } }
	require.NoError(t, json.Unmarshal(output, &file))
	return file.Results.Results
}
