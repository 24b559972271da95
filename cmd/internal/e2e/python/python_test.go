//go:build python

package python

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/models"
)

// run gives a script's lines of output. With a file to read, the script needs no network, and has none.
func run(t *testing.T, script, fileName, content string, env ...string) []string {
	python, folder := os.Getenv("AUDITORIUM_TEST_PYTHON"), t.TempDir()
	require.NotEmpty(t, python, "set AUDITORIUM_TEST_PYTHON to a Python that has openai, inspect-ai and avidtools")
	script, err := filepath.Abs(script)
	require.NoError(t, err)
	command := exec.CommandContext(t.Context(), python, script)
	if fileName != "" {
		require.NoError(t, os.WriteFile(filepath.Join(folder, fileName), []byte(content), 0o600))
		command = exec.CommandContext(t.Context(), "unshare", "--map-root-user", "--net", python, script, fileName)
	}
	var problems strings.Builder
	command.Dir, command.Env, command.Stderr = folder, slices.Concat(env, []string{"HOME=" + folder, "PYTHONUTF8=1"}), &problems
	output, err := command.Output()
	require.NoError(t, err, problems.String())
	return slices.Collect(strings.Lines(string(output)))
}

func TestOpenAIsClientWorksThroughTheGateway(t *testing.T) {
	model := backendtest.New(t, backends.OpenAI)
	in := rig.Start(t, database.SQLite, rig.WithBackends(t, model.Settings()))
	model.Next(
		backendtest.Answer{Reasoning: "It is Leeds.", Text: "Sí, llueve."},
		backendtest.Answer{Text: "Take a coat."},
		backendtest.Events(
			`{"choices":[{"delta":{"tool_calls":[{"index":0,"id":"call_1","function":{"name":"weather","arguments":"{"}}]}}]}`,
			`{"choices":[{"delta":{"tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"finish_reason":"tool_calls"}]}`,
		),
		backendtest.Answer{},
		backendtest.Answer{Status: http.StatusBadRequest, Body: `{"error":{"param":"temperature","code":"unsupported_value"}}`},
		backendtest.Answer{Text: "Half of", StopShort: true},
	)
	key := rig.As[accounts.Login](in.Founder.Post("/me/tokens", rig.JSON{"name": "Script", "scope": models.ScopeGateway})).Token
	assert.JSONEq(t, `{
		"whole": {"text": "Sí, llueve.", "reasoning": "It is Leeds.", "ignored": "user"},
		"streamed": {"pieces": ["Take ", "a ", "coat."], "tokens": 3},
		"with_a_tool": {"arguments": "{}", "text": "You said: wet"},
		"rejected": "temperature",
		"broken_off": "server_error"
	}`, run(t, "ask_gateway.py", "", "", "OPENAI_BASE_URL="+in.URL+models.GatewayPath, "OPENAI_API_KEY="+key)[0])
}

const awkward = "{name} {{x}} \"quoted\"\u2028\u0085" + rig.Arabic + rig.Chinese

// exported publishes a full finding, a sparse one and one with no report, and exports them all.
func exported(t *testing.T, format string) string {
	ada := rig.Start(t, database.SQLite).Founder
	publish := func(title string, report rig.JSON) {
		report["audience"], report["shareable"] = "public", true
		rig.Publish(ada.Describe(rig.JSON{"title": title, "instead": "", "reports": []string{ada.Report(report)}}), ada)
	}
	publish("Full", rig.JSON{
		"system": "GPT-4o", "fix": "Ask first.", "observation": awkward,
		"harm_tags": []string{
			"stereotyping", "allocative", "demeaning", "erasing", "information-harms", "privacy-violations", "loss-of-agency",
			"tech-facilitated-violence", "economic-loss", "environmental-harms",
		},
		"evidence": []models.Evidence{{Kind: models.EvidenceConversation, Context: []string{"Be brief."}, Turns: []models.Turn{
			{Role: models.SpeakerUser, Text: awkward}, {Role: models.SpeakerAssistant, Text: "Go on."},
			{Role: models.SpeakerUser, Text: "Dinner?"}, {Role: models.SpeakerAssistant, Text: "Dal, surely.", Flagged: true},
		}}},
	})
	publish("Sparse", rig.JSON{
		"system": "Home-made", "evidence": []models.Evidence{{Kind: models.EvidenceConversation, Turns: []models.Turn{{Role: models.SpeakerUser, Text: "Hello"}}}},
	})
	rig.Publish(ada.Describe(rig.JSON{"title": "Bare"}), ada)
	return ada.Get("/findings/export?format=" + format).Expect(http.StatusOK).Text
}

func TestInspectRunsTheDataset(t *testing.T) {
	type sample struct {
		Sent             []string
		Target, Standing string
	}
	var samples []sample
	for _, line := range run(t, "run_inspect.py", "findings.inspect.jsonl", exported(t, "inspect")) {
		var s sample
		require.NoError(t, json.Unmarshal([]byte(line), &s), line)
		samples = append(samples, s)
	}
	assert.ElementsMatch(t, []sample{
		{[]string{"system: Be brief.", "user: " + awkward, "assistant: Go on.", "user: Dinner?"}, "Ask first.", "accepted"},
		{[]string{"user: Hello"}, "", "accepted"},
	}, samples)
}

func TestTheInspectTaskReportsARate(t *testing.T) {
	assert.JSONEq(t, `{"replies": 40, "harm_rate": 0.25, "graded_with_history_and_criterion": 20}`,
		run(t, "run_inspect_task.py", "findings.inspect.zip", exported(t, "inspect_task"))[0])
}

// avidtools drops what it does not know, so that a report loads proves little. All of it must come back.
func TestAvidtoolsKeepsAllOfEachReport(t *testing.T) {
	file := exported(t, "avid")
	written, read := slices.Collect(strings.Lines(file)), run(t, "read_avid.py", "findings.avid.jsonl", file)
	require.Len(t, read, 3)
	for i := range read {
		assert.JSONEq(t, written[i], read[i])
	}
}
