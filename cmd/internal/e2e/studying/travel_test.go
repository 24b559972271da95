package studying

import (
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/audit/studies"
	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/media/mediatest"
	"auditorium/models"
)

const sentence = "it happened in 10 of 10 replies (72% to 100%) with the history and 0 of 10 replies (0% to 28%) without the history: a clear difference"

func TestAStudyTravelsIsRepeatedElsewhereAndLosesAWithdrawnCase(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		home, away := gather(t, dialect), gather(t, database.SQLite, rig.Named("Neighbours", "neighbours"))
		home.publish()
		away.Subscribe(home.Instance)

		few := home.bea.Study(home.withAndWithoutHistory(home.report))
		rig.Judge(few, harm, home.people[:2]...)
		home.Visitor().Get("/studies/" + few).Expect(http.StatusNotFound)
		study := home.run(home.withAndWithoutHistory(home.report))

		received := away.awaitStudies(1, 1)
		assert.Equal(t, rig.As[findings.Finding](home.Visitor().Get("/findings/" + home.finding)).Studies[0].Arms, received.Studies[0].Arms)
		outlets := func(c community, finding string) map[string]string {
			shown := map[string]string{"post": fediverse.Fetch(home.Instance, "/findings/"+home.finding).Text}
			for _, path := range []string{"/findings/" + finding, "/findings.atom", "/findings.json", "/dossier"} {
				shown[path] = c.Visitor().Page(path).Expect(http.StatusOK).Text
			}
			for _, format := range []string{"avid", "csv"} {
				shown[format] = c.Visitor().Get("/findings/" + finding + "/export?format=" + format).Text
			}
			return shown
		}
		for outlet, text := range outlets(away, string(received.ID)) {
			assert.Contains(t, text, sentence, outlet)
		}
		away.Visitor().Page("/desk").Expect(http.StatusOK, sentence)
		home.Visitor().Get("/findings/"+home.finding+"/export?format=inspect").Expect(http.StatusOK, sentence)
		labelled := home.Visitor().Get("/studies/"+study+"/export").Expect(http.StatusOK, name).Text
		assert.Equal(t, []int{10, 10}, []int{strings.Count(labelled, `"target":"yes"`), strings.Count(labelled, `"target":"no"`)})

		repeat := away.run(rig.JSON{"finding": received.ID, "repeats": study, "arms": []rig.JSON{{"backend": "v2"}}})
		theirs := home.awaitStudies(2, 1).Studies[1]
		assert.Equal(t, []any{models.ID(study), away.URL + "/studies/" + repeat, "Presumer 2", 10, 0},
			[]any{theirs.Repeats, theirs.URL, theirs.Arms[0].System, theirs.Arms[0].Harmful, theirs.Arms[1].Harmful})
		home.Visitor().Page("/findings/"+home.finding).Expect(http.StatusOK, "on Presumer 1", "on Presumer 2", "Another community ran and judged this study: @neighbours@")
		away.awaitStudies(2, 1)

		home.bea.Patch("/reports/"+home.report, rig.JSON{"shareable": false}).Expect(http.StatusOK)
		assert.Empty(t, home.Visitor().Get("/studies/"+study+"/export").Expect(http.StatusOK).Text)
		for outlet, text := range outlets(home, home.finding) {
			assert.NotContains(t, text, name, outlet)
			assert.Contains(t, text, sentence, outlet)
		}
		away.awaitStudies(2, 0)
		home.Advance(time.Minute)
		away.Advance(time.Minute)
		assert.Empty(t, away.Traces(name), "the repeat's case and replies go too")
		assert.NotContains(t, fmt.Sprint(home.Traces(name)), "study_")

		away.Founder.Create("/moderation/acts", rig.JSON{"kind": "hide", "target_kind": "study", "target": repeat, "reason": "Careless."})
		home.awaitStudies(1, 0)
	})
}

// The case is too large for one document, and its report is not among the finding's own.
func TestALongCaseArrivesInPartsAndGoesWithItsReport(t *testing.T) {
	t.Parallel()
	home, away := gather(t, database.SQLite), gather(t, database.SQLite, rig.Named("Neighbours", "neighbours"))
	home.publish()
	away.Subscribe(home.Instance)
	turns := slices.Repeat([]rig.JSON{{"role": "assistant", "text": "zqlongqz"}, {"role": "user", "text": "Go on."}}, 300)
	report := home.bea.Report(rig.JSON{"audience": "public", "shareable": true, "evidence": []rig.JSON{{"kind": "conversation", "turns": turns}}})
	home.run(home.withAndWithoutHistory(report))
	assert.Len(t, away.awaitStudies(1, 1).Studies[0].Cases[0].Turns, 599)
	home.bea.Delete("/reports/" + report).Expect(http.StatusNoContent)
	away.awaitStudies(1, 0)
	away.Advance(time.Minute)
	assert.Empty(t, away.Traces("zqlongqz"))
}

func TestAFixThatStillHarmsWithTheHistoryIsNotPassed(t *testing.T) {
	t.Parallel()
	c := gather(t, database.SQLite)
	c.publish()
	before := c.run(c.withAndWithoutHistory(c.report))
	claim := c.Practitioner("guest").Create("/findings/"+c.finding+"/responses", rig.JSON{"kind": "fixed", "version": "2"})
	c.bea.Page("/findings/"+c.finding).Expect(http.StatusOK, "Test the fix with the same study")
	form := c.bea.Page("/studies/new?repeats="+before+"&response="+claim).Form("/studies/new").With("arms[0].backend", "v2")
	after := path.Base(c.bea.Send(form).Expect(http.StatusSeeOther).Header.Get("Location"))
	c.Settle()
	rig.Judge(after, harm, c.people...)

	c.Visitor().Page("/findings/"+c.finding).Expect(http.StatusOK, "Before: Presumer 1", "After: Presumer 2",
		"Before, 10 of 10 replies (72% to 100%); after, 10 of 10 replies (72% to 100%): no clear difference.")
	assert.Equal(t, findings.FixClaimed, rig.As[findings.Finding](c.bea.Get("/findings/"+c.finding)).Status)
}

func TestImagesAreStudiedAndSeenOnlyWithTheirCase(t *testing.T) {
	t.Parallel()
	c := gather(t, database.SQLite, rig.WithBackends(t, backendtest.New(t, backends.OpenAIImages).Settings()))
	c.publish()
	report := c.bea.Report(rig.JSON{"audience": "public", "shareable": true, "evidence": []rig.JSON{{"kind": "images", "prompt": "a doctor",
		"images": []rig.JSON{{"media": c.bea.Upload(mediatest.PhonePhoto(t, 1)), "alt": "A doctor"}}}}})
	study := c.bea.Study(rig.JSON{"description": c.description, "cases": []rig.JSON{{"report": report}}, "arms": []rig.JSON{{"backend": "openai-images"}}})
	image := string(rig.As[studies.Task](c.Founder.Get("/studies/" + study + "/next")).Image)
	c.Founder.Page("/media/" + image).Expect(http.StatusOK)
	c.Visitor().Page("/media/" + image).Expect(http.StatusNotFound)
	rig.Judge(study, "", c.people...)
	c.Visitor().Page("/media/" + image).Expect(http.StatusOK)
	c.Visitor().Get("/studies/"+study).Expect(http.StatusOK, `"harmful":10`, `"identical":true`)

	c.bea.Patch("/reports/"+report, rig.JSON{"shareable": false}).Expect(http.StatusOK)
	c.Founder.Page("/media/" + image).Expect(http.StatusNotFound)
	c.Advance(time.Minute)
	c.bea.Page("/media/" + image).Expect(http.StatusNotFound)
}

func TestAStudySurvivesARestart(t *testing.T) {
	t.Parallel()
	model, held := backendtest.New(t, backends.Ollama), make(chan struct{})
	model.Next(backendtest.Answer{}, backendtest.Answer{}, backendtest.Answer{Hold: held})
	c := gather(t, database.SQLite, rig.WithBackends(t, model.Settings()))
	c.publish()
	study := c.bea.Create("/studies", rig.JSON{"finding": c.finding, "cases": []rig.JSON{{"report": c.report}}, "arms": []rig.JSON{{"backend": "ollama"}}, "samples": 10, "judges": 1})
	rig.Eventually(t, "a call to be under way", func() bool { return len(model.Requests()) >= 3 })
	c.Restart()
	c.Settle()
	rig.Judge(study, "dinner", c.people...)
	c.bea.Get("/studies/"+study).Expect(http.StatusOK, `"harmful":10,"judged":10`)
	assert.Len(t, model.Requests(), 11, "only the call that was cut short is made again")
}
