package privacy

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/audit/studies"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
)

// The stand-in repeats the last message, so each reply holds its case's secret.
func (w *world) seedStudying() {
	asking := func(by *rig.Client, prompt string, fields rig.JSON) rig.JSON {
		fields["evidence"] = []rig.JSON{{"kind": "conversation", "turns": []rig.JSON{{"role": "user", "text": prompt}}}}
		return rig.JSON{"report": by.Report(fields)}
	}
	unshared := asking(w.owner, "a case whose consent is withdrawn", rig.JSON{"audience": "public", "shareable": true})
	narrowed := asking(w.owner, w.private("narrowedcase"), rig.JSON{"audience": "public", "shareable": true})
	closed := w.owner.Study(rig.JSON{"finding": w.finding, "arms": []rig.JSON{{"backend": "ollama"}}, "cases": []rig.JSON{
		asking(w.owner, w.forMembers("casefromprivate"), rig.JSON{"audience": "private", "title": w.private("casetitle")}),
		asking(w.ghost, w.byGhost("a ghostly case"), rig.JSON{"audience": "public", "shareable": true, "anonymous": true}),
		{"prompt": w.forMembers("writtencase")}, narrowed, unshared,
	}})
	rig.Judge(closed, "case", w.members()...)
	w.owner.Patch(fmt.Sprint("/reports/", narrowed["report"]), rig.JSON{"audience": "private"}).Expect(http.StatusOK)
	w.owner.Patch(fmt.Sprint("/reports/", unshared["report"]), rig.JSON{"shareable": false}).Expect(http.StatusOK)

	collecting := w.ghost.Create("/studies", rig.JSON{
		"description": w.publishedDescription, "arms": []rig.JSON{{"system": "ChatGPT"}},
		"cases": []rig.JSON{{"prompt": w.byGhost(w.forMembers("handcase"))}, asking(w.owner, w.forMembers("askedcase"), rig.JSON{"audience": "members"})},
	})
	errand := rig.Items[studies.Errand](w.member.Get("/studies/" + collecting + "/errands"))[0]
	w.member.Create("/studies/"+collecting+"/replies", rig.JSON{"arm": 0, "case": errand.Case.ID, "text": w.secret("collectedreply", w.member)})

	judging := w.member.Study(rig.JSON{
		"description": w.publishedDescription, "arms": []rig.JSON{{"backend": "ollama"}}, "cases": []rig.JSON{{"prompt": w.forMembers("opencase")}},
	})
	task := rig.As[studies.Task](w.ghost.Get("/studies/" + judging + "/next"))
	w.ghost.Put("/studies/"+judging+"/replies/"+string(task.ID)+"/judgement", rig.JSON{"verdict": "yes"}).Expect(http.StatusOK)

	w.row("studies", closed, collecting, judging)
	w.row("replies", string(task.ID))
	w.row("cases", string(rig.As[studies.Detail](w.owner.Get("/studies/" + collecting)).Asked[0]))
	w.query("/studies/:id/judge", "done=0", "done=0&reply="+string(task.ID))
	for _, route := range []string{"/studies/new", "/studies/options"} {
		w.query(route, "description="+w.publishedDescription, "repeats="+closed)
	}
}

// The founder is a moderator, and so sees the most.
func TestNobodyLearnsWhoStartedOrJudgedAStudy(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite, rig.WithBackends(t, backendtest.New(t, backends.Ollama).Settings()), rig.WithCharter(`{"studies": {"min_judges": 1}}`))
	ada, starter, judge := in.Founder, in.Member("starterhandle"), in.Member("judgehandle")
	finding := rig.Publish(ada.Describe(rig.JSON{}), ada, starter, judge)
	study := starter.Study(rig.JSON{"finding": finding, "cases": []rig.JSON{{"prompt": "Dinner?", "shareable": true}}, "arms": []rig.JSON{{"backend": "ollama"}}})
	task := rig.As[studies.Task](judge.Get("/studies/" + study + "/next"))
	judge.Put("/studies/"+study+"/replies/"+string(task.ID)+"/judgement", rig.JSON{"verdict": "yes"}).Expect(http.StatusOK)
	check := func() {
		shown := ada.Get("/findings/"+finding).Text + ada.Get("/studies").Text + ada.Page("/findings/"+finding).Text + ada.Page("/studies/"+study+"/judge?done=0").Text
		for _, path := range []string{"", "/replies", "/next", "/export"} {
			shown += ada.Get("/studies/"+study+path).Text + ada.Page("/studies/"+study+path).Text
		}
		require.Contains(t, shown, "You said: Dinner?")
		for _, trace := range []string{starter.Handle, string(starter.ID), judge.Handle, string(judge.ID)} {
			assert.NotContains(t, shown, trace)
		}
		assert.NotContains(t, starter.Get("/me/export").Unzipped(), string(judge.ID))
	}
	check()
	rig.Judge(study, "Dinner", judge)
	check()
	assert.NotContains(t, fmt.Sprint(in.Traces(string(judge.ID))), "judgements", "once it closes, even the database does not say")
}
