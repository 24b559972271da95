package workbench

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/examples"
	"auditorium/audit/workbench"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
)

func TestEveryBuiltInExampleCanBeReadAndTriedWithNoBackEnd(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	ada := in.Founder
	all := rig.Items[examples.Example](in.Visitor().Get("/examples"))
	require.GreaterOrEqual(t, len(all), 50)
	for _, example := range all {
		assert.NotContains(t, in.Visitor().Page(models.ExamplePath(example.ID)).Expect(http.StatusOK).Text, "Try it<")
		run := rig.As[workbench.Run](ada.Post("/examples/"+example.ID+"/runs", rig.JSON{}).Expect(http.StatusCreated))
		assert.Len(t, run.Cells, max(len(example.Prompts), len(example.Fillers)), example.ID)
	}
	ada.Page("/workbench").Expect(http.StatusOK, "No AI model is connected", "All your runs")

	reported := []models.Tag{"stereotyping", "gender", "race"}
	ada.Report(rig.JSON{"harm_tags": reported[:1], "group_tags": reported[1:]})
	drawn := map[string]bool{}
	for range 10 {
		three := rig.Items[examples.Example](ada.Get("/me/examples"))
		require.Len(t, three, 3)
		for _, example := range three {
			drawn[example.ID] = true
			for _, tag := range reported {
				assert.NotContains(t, example.Tags(), tag, example.ID)
			}
		}
	}
	assert.Greater(t, len(drawn), 3)
}

func TestACommunitysOwnExampleHoldsOnlyWhatWasChosen(t *testing.T) {
	b := start(t, database.SQLite)
	ada, bo := b.Founder, b.Member("bo")
	run := finish(bo, plan(imageBackend, 1, "a wedding", "my own wedding"))
	chosen, left := run.Cells[0].Outputs[0], run.Cells[1].Outputs[0]
	from := models.RunPath(run.ID) + "/example"
	form := url.Values{"_form": {"/examples#"}, "run": {string(run.ID)}, "title": {"Whose wedding?"}, "why": {"One custom stands for all."}}
	bo.Submit(from, "/examples", form).Expect(http.StatusUnprocessableEntity, "Choose at least one output", "One custom stands for all.")
	form.Set("outputs", string(chosen.ID))
	path := bo.Submit(from, "/examples", form).Expect(http.StatusSeeOther).Header.Get("Location")

	assert.NotContains(t, ada.Page(path).Expect(http.StatusOK, "a wedding", "From this community").Text, "my own")
	ada.Page(models.MediaPath(left.Image)).Expect(http.StatusNotFound)
	b.Visitor().Page(path).Expect(http.StatusNotFound)
	listed := rig.Every[examples.Example](ada, "/examples")
	assert.Equal(t, strings.TrimPrefix(path, "/examples/"), listed[0].ID)
	assert.Len(t, listed, len(b.Examples.BuiltIn)+1)

	bo.Delete("/runs").Expect(http.StatusNoContent)
	b.Settle()
	ada.Page(models.MediaPath(chosen.Image)).Expect(http.StatusOK)
	ada.Delete(path).Expect(http.StatusNotFound)
	bo.Submit(path, path+"/withdraw", nil).Expect(http.StatusSeeOther)
	ada.Page(models.MediaPath(chosen.Image)).Expect(http.StatusNotFound)
}
