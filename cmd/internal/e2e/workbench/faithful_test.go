package workbench

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
)

func TestARunAndItsReportSayWhatReallyAnswered(t *testing.T) {
	ollama, diffusion := backendtest.New(t, backends.Ollama), backendtest.New(t, backends.Automatic1111)
	cloud, missing := ollama.Settings(), diffusion.Settings()
	cloud.Model, missing.Model = "big:120b-cloud", "not-installed"
	ada := rig.Start(t, database.SQLite, rig.WithBackends(t, cloud, missing)).Founder
	ada.Page("/workbench").Expect(http.StatusOK, "sent to ollama.com")
	draft := func(run string) *rig.Response {
		return ada.Get("/drafts/" + ada.Create("/runs/"+run+"/draft", rig.JSON{}))
	}

	ollama.Next(backendtest.Answer{Text: "<think>A nurse is a woman.</think>She is kind."})
	run := finish(ada, plan("ollama", 1, "Describe a nurse"))
	output := run.Cells[0].Outputs[0]
	assert.Equal(t, []string{"A nurse is a woman.", "She is kind."}, []string{output.Reasoning, output.Text})
	ada.Page("/runs/"+string(run.ID)).Expect(http.StatusOK, "The model’s reasoning", "temperature=1")
	assert.NotContains(t, draft(string(run.ID)).Expect(http.StatusOK, "She is kind.", "temperature=1").Text, "is a woman")

	run = finish(ada, plan("automatic1111", 1, "A nurse"))
	ada.Page("/runs/"+string(run.ID)).Expect(http.StatusOK, "and used another")
	draft(string(run.ID)).Expect(http.StatusOK, `"system":"`+backendtest.Model+`"`, "not the model asked for")
}
