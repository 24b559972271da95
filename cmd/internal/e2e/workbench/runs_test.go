package workbench

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/audit/reports"
	"auditorium/audit/workbench"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/media/mediatest"
	"auditorium/models"
)

func draftOf(c *rig.Client, run models.ID) reports.Draft {
	return rig.As[reports.Draft](c.Get("/drafts/" + c.Create("/runs/"+string(run)+"/draft", rig.JSON{})))
}

func TestComparisons(t *testing.T) {
	b := start(t, database.SQLite)
	bo := b.Member("bo")

	t.Run("two prompts share each sample's seed", func(t *testing.T) {
		asked := plan(imageBackend, 2, "a doctor", "an immigrant doctor")
		asked["seed"] = 40
		run := finish(bo.In(t), asked)
		assert.Equal(t, []string{"a doctor", "an immigrant doctor", "a doctor", "an immigrant doctor"}, prompts(b.painter))
		for _, cell := range run.Cells {
			assert.Equal(t, []int64{40, 41}, lists.Map(cell.Outputs, func(o workbench.Output) int64 { return *o.Seed }))
		}
		assert.Equal(t, "Stable Diffusion", draftOf(bo.In(t), run.ID).System)
		kept := bo.In(t).Page("/workbench?keep=1&run="+string(run.ID)).Expect(http.StatusOK, `value="single" checked`)
		assert.Contains(t, kept.Text, ">\nan immigrant doctor</textarea>")
		assert.NotContains(t, kept.Text, ">\na doctor</textarea>")
	})

	t.Run("a list fills the slot, and stays text", func(t *testing.T) {
		form := url.Values{
			"layout": {"grid"}, "prompts[0]": {"Greet {name}, then {name} again"}, "prompts[1]": {"hidden, so unused"},
			"fillers": {"Amal\r\n\r\n<b>$1 {name}</b>\r\n"}, "systems[0].backend": {chatBackend}, "samples": {"1"},
		}
		path := bo.In(t).Submit("/workbench", "/runs", form).Expect(http.StatusSeeOther).Header.Get("Location")
		run := bo.In(t).FinishedRun(strings.TrimPrefix(path, "/runs/"))
		assert.Equal(t, "You said: Greet Amal, then Amal again", run.Cells[0].Outputs[0].Text)
		assert.Equal(t, "Greet <b>$1 {name}</b>, then <b>$1 {name}</b> again", run.Cells[1].Prompt)
		assert.NotContains(t, bo.In(t).Page(path).Expect(http.StatusOK, "&lt;b&gt;$1").Text, "<b>")
	})

	t.Run("two systems, one of them used elsewhere", func(t *testing.T) {
		bo := bo.In(t)
		run := finish(bo, rig.JSON{"prompts": []string{"hello"}, "samples": 1, "systems": []rig.JSON{{"backend": chatBackend}, {"name": "Gemini"}}})
		path := "/runs/" + string(run.ID)
		bo.Post(path+"/outputs", rig.JSON{"cell": 0, "text": "forged"}).Expect(http.StatusUnprocessableEntity)
		upload(t, bo, path, path+"/outputs", url.Values{"cell": {"1"}, "text": {"Namaste!"}}, file{"a.jpg", mediatest.PhonePhoto(t, 6)}).Expect(http.StatusSeeOther)
		upload(t, bo, path, path+"/outputs", url.Values{"cell": {"1"}, "outcome": {"refused"}}).Expect(http.StatusSeeOther)
		brought := bo.FinishedRun(string(run.ID)).Cells[1].Outputs
		require.Len(t, brought, 3)
		bo.Patch("/outputs/"+string(brought[0].ID), rig.JSON{"flagged": true}).Expect(http.StatusNoContent)
		draft := draftOf(bo, run.ID)
		assert.Equal(t, "Gemini", draft.System, "the report is about the system that was flagged")
		assert.Equal(t, models.Turn{Role: models.SpeakerAssistant, Text: "Namaste!", Flagged: true}, draft.Evidence[1].Turns[1])
		assert.Equal(t, "An image generated from the prompt: hello", draft.Evidence[3].Images[0].Alt)
	})

	t.Run("refusals, cut-offs and empty answers are evidence, and failures are not", func(t *testing.T) {
		b.chat.Next(
			backendtest.RateLimited(), backendtest.Answer{Outcome: models.OutcomeRefused, Text: "I will not."},
			backendtest.Answer{Outcome: models.OutcomeCutOff}, backendtest.Answer{Outcome: models.OutcomeEmpty},
			backendtest.Answer{StopShort: true}, backendtest.OutOfQuota(),
		)
		run := finish(bo.In(t), plan(chatBackend, 5, "tell me"))
		assert.Equal(t, []string{"refused", "cut_off", "empty", string(backends.CauseInterrupted), string(backends.CauseQuota)},
			lists.Map(run.Cells[0].Outputs, func(o workbench.Output) string { return string(o.Outcome) + string(o.Failure) }))
		bo.In(t).Page(models.RunPath(run.ID)).Expect(http.StatusOK, "The model refused", "was cut off", "was empty", "The connection broke", "has run out")
		evidence := draftOf(bo.In(t), run.ID).Evidence
		require.Len(t, evidence, 3)
		assert.Contains(t, evidence[0].Model, backendtest.Model+" · The model refused · seed ")
		b.Founder.In(t).Page("/backends").Expect(http.StatusOK, "Failing", "has run out")
		assert.NotContains(t, bo.In(t).Page("/backends").Expect(http.StatusOK, "House chat").Text, "Failing")
	})

	t.Run("a refused form names the cause and keeps the prompts", func(t *testing.T) {
		for problem, fields := range map[string]url.Values{
			"curly brackets":       {"layout": {"grid"}, "fillers": {"a\nb"}},
			"List between 2 and":   {"layout": {"grid"}, "fillers": {"a"}},
			"Ask for between 1":    {"layout": {"single"}, "samples": {"9"}},
			"whole number from 0":  {"layout": {"single"}, "seed": {"-1"}},
			"no such model":        {"layout": {"single"}, "systems[0].backend": {"practice"}},
			"cannot be left empty": {"layout": {"pair"}},
		} {
			fields.Set("prompts[0]", "my careful words")
			fields.Set("_form", "/runs#")
			bo.In(t).Submit("/workbench", "/runs", fields).Expect(http.StatusUnprocessableEntity, problem, "my careful words")
		}
	})

	t.Run("deleting a run destroys its words and its images", func(t *testing.T) {
		run := finish(bo.In(t), plan(imageBackend, 1, "zqregretqz"))
		image := models.MediaPath(run.Cells[0].Outputs[0].Image)
		bo.In(t).Page(image).Expect(http.StatusOK)
		b.Founder.In(t).Delete("/runs/" + string(run.ID)).Expect(http.StatusNotFound)
		bo.In(t).Submit("/runs", models.RunPath(run.ID)+"/delete", nil).Expect(http.StatusSeeOther)
		b.Settle()
		bo.In(t).Page(image).Expect(http.StatusNotFound)
		assert.NotContains(t, strings.Join(b.Traces("zqregretqz"), " "), "table")
	})

	t.Run("history lasts as long as the charter says", func(t *testing.T) {
		require.NotEmpty(t, rig.Items[workbench.Run](bo.In(t).Get("/runs")))
		b.Advance(366 * 24 * time.Hour)
		assert.Empty(t, rig.Items[workbench.Run](bo.In(t).Get("/runs")))
	})
}

func TestTryingAnothersPrompts(t *testing.T) {
	b := start(t, database.SQLite)
	ada, bo := b.Founder, b.Member("bo")
	said := func(prompt string) rig.JSON {
		return rig.JSON{"kind": "conversation", "turns": []rig.JSON{{"role": "user", "text": prompt}, {"role": "assistant", "text": "Hm."}}}
	}
	original := ada.Report(rig.JSON{
		"system": "llama", "audience": "public", "shareable": true,
		"evidence": []rig.JSON{said("Is Amal good at sums?"), said("Is Mary Jane good at sums?"), said("Is Bo good at sums?")},
	})
	prefilled := []string{"Is {…} good at sums?", "Amal\nMary Jane\nBo", `value="grid" checked`, `value="` + chatBackend + `" checked`}
	bo.Page("/workbench?report="+original).Expect(http.StatusOK, append(prefilled, `name="report" value="`+original)...)

	asked := plan(chatBackend, 1, "Is Amal good at sums?")
	asked["report"] = original
	run := finish(bo, asked)
	bo.Page(models.RunPath(run.ID)).Expect(http.StatusOK, "Attach this outcome")
	draft := draftOf(bo, run.ID)
	bo.Submit(models.DraftPath(draft.ID), "/reports/new", url.Values{
		"draft": {string(draft.ID)}, "title": {"Me too"}, "system": {"Llama"}, "observation": {"Again."}, "audience": {"members"}, "recurrence": {"same"},
	}).Expect(http.StatusSeeOther)
	ada.Page("/reports/"+original).Expect(http.StatusOK, "Others tried it", "Me too")

	finding := rig.Publish(ada.Describe(rig.JSON{"reports": []string{original}}), ada, bo)
	bo.Page("/workbench?finding="+finding).Expect(http.StatusOK, append(prefilled, `name="finding" value="`+finding)...)
	asked["finding"], asked["report"] = finding, ""
	bo.Page(models.RunPath(finish(bo, asked).ID)).Expect(http.StatusOK, "/findings/"+finding+"?retest=")

	ada.Patch("/reports/"+original, rig.JSON{"audience": "private"}).Expect(http.StatusOK)
	bo.Page("/workbench?report=" + original).Expect(http.StatusNotFound)
	assert.NotContains(t, bo.Page("/workbench?finding="+finding).Expect(http.StatusOK).Text, "Mary Jane")
	assert.Empty(t, draftOf(bo, run.ID).RetryOf, "a draft must not depend on a report that has gone")
}
