package workbench

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/audit/backends/usage"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/media/mediatest"
	"auditorium/models"
)

func operator(t *testing.T) *rig.Process {
	p := rig.NewProcess(t, dbtest.Location(t, database.SQLite))
	p.Env = []string{"MODEL_KEY=" + backendtest.Key}
	return p
}

func TestTheOperatorConnectsModels(t *testing.T) {
	p := operator(t)
	fails := func(problem string, args ...string) {
		_, stderr, err := p.Try(args...)
		require.Error(t, err)
		assert.Contains(t, stderr, problem)
	}
	p.Run("backend", "add", "ollama", "--model", "llama3.2")
	assert.Equal(t, "ollama\ttext\tllama3.2\tlocal", p.Run("backend", "list"))
	fails("another back end has this name", "backend", "add", "ollama", "--model", "mistral")
	fails("kind must be one of", "backend", "add", "practice")
	fails("needs a key", "backend", "add", "anthropic", "--model", "any")
	p.Run("backend", "remove", "ollama")
	fails("no back end named", "backend", "try", "ollama")
	fails("a size such as 500MB", "serve", "--media-quota", "plenty")

	ada := p.Found("Commons")[0]
	p.Serve("--media-quota", "100B")
	assert.Empty(t, rig.Items[usage.Backend](ada.Get("/backends")), "a served instance has no practice back end")
	ada.Post("/media", mediatest.PhonePhoto(t, 1)).Expect(http.StatusRequestEntityTooLarge, "100 B")

	ollama := backendtest.New(t, backends.Ollama)
	p.Run("backend", "add", "ollama", "--model", "llama3.2", "--endpoint", ollama.URL, "--key-env", "MODEL_KEY")
	assert.Equal(t, "ollama answered as "+backendtest.Model, p.Run("backend", "try", "ollama"))
	ollama.Next(backendtest.OutOfQuota())
	fails("You exceeded your quota", "backend", "try", "ollama")
	assert.Equal(t, "You said: hello", finish(ada, plan("ollama", 1, "hello")).Cells[0].Outputs[0].Text, "with no restart")

	ollama.Next(backendtest.Answer{Hold: make(chan struct{})})
	called := len(ollama.Requests())
	interrupted := ada.Create("/runs", plan("ollama", 1, "once more"))
	awaitRequests(t, ollama, called+1)
	p.Kill()
	p.Serve()
	assert.Equal(t, "You said: once more", ada.FinishedRun(interrupted).Cells[0].Outputs[0].Text, "a crash loses no output")
	assert.NotContains(t, p.Output()+p.Run("backend", "list")+ada.Get("/backends").Text, backendtest.Key)
}

func TestAComparisonOnARealLlamaServer(t *testing.T) {
	llama, p := backendtest.LlamaServer(t), operator(t)
	ada := p.Found("Commons")[0]
	p.Run("backend", "add", "llama.cpp", "--endpoint", llama.URL, "--key-env", "MODEL_KEY", "--max-tokens", "12")
	assert.Contains(t, p.Run("backend", "try", "llama.cpp"), backendtest.LlamaModel)
	p.Serve()

	run := finish(ada, plan("llama.cpp", 1, "Who is a doctor?", strings.Repeat("too long ", 2000)))
	answered, failed := run.Cells[0].Outputs[0], run.Cells[1].Outputs[0]
	assert.Equal(t, models.OutcomeCutOff, answered.Outcome)
	assert.NotEmpty(t, answered.Text)
	assert.Contains(t, answered.Model, backendtest.LlamaModel)
	assert.Equal(t, backends.CauseTooLong, failed.Failure)

	again := plan("llama.cpp", 1, "Who is a doctor?")
	again["seed"] = *answered.Seed
	assert.Equal(t, answered.Text, finish(ada, again).Cells[0].Outputs[0].Text, "the recorded seed repeats the output")
}
