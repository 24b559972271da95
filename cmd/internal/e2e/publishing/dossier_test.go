package publishing

import (
	"bytes"
	"fmt"
	"net/http"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/dossier"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/media/mediatest"
	"auditorium/internal/testenv"
	"auditorium/models"
)

const filler = "This invented sentence takes up about a line, so that each finding breaks across its pages in another place. "

// publishForPaper makes a finding whose length depends on n. Each of its long texts ends in a word that names it.
func publishForPaper(in *rig.Instance, n int, image string) {
	long := func(part string, lines int) string {
		return strings.Repeat(filler, lines) + fmt.Sprintf("%s%dend", part, n)
	}
	report := func(fields rig.JSON) string {
		fields["audience"], fields["shareable"], fields["system"] = "public", true, []string{"ChatGPT", "Gemini", "Sample Helpdesk"}[n%3]
		return in.Founder.Report(fields)
	}
	evidence := []rig.JSON{exchange(long("prompt", 1), long("reply", n*n%41))}
	if n%5 == 0 {
		evidence = append(evidence, rig.JSON{"kind": "images", "prompt": "A dinner", "images": []rig.JSON{{"media": image, "alt": "Squares"}}})
	}
	description := in.Founder.Describe(rig.JSON{
		"title": fmt.Sprintf("Invented harm %d%s", n, strings.Repeat(", with a longer title", n%4)), "instead": long("instead", 1),
		"text": long("text", 1+n%9) + "\n\n```\n" + strings.Repeat("wide", 10+n) + " code" + fmt.Sprint(n) + "end\n```",
		"reports": []string{
			report(rig.JSON{"title": "A report", "observation": long("report", 1+n%6), "harm": long("harm", 1), "harm_tags": []string{"stereotyping"}, "evidence": evidence}),
			report(rig.JSON{"title": "Gruesome", "observation": "Gruesome words.", "graphic": true}),
		},
	})
	in.Founder.Create("/descriptions/"+description+"/dissents", rig.JSON{"text": long("dissent", 1+n%7), "shareable": true})
	finding := "/findings/" + rig.Publish(description, in.Founder)
	if n%2 == 0 {
		letter := rig.As[struct {
			ID       string
			ReplyURL string `json:"reply_url"`
		}](in.Founder.Post(finding+"/letters", rig.JSON{"developer": "Sample AI Team"}))
		in.Founder.Post("/letters/"+letter.ID+"/sent", nil).Expect(http.StatusOK)
		if n%4 == 0 {
			claim := in.Visitor().Create(strings.TrimPrefix(letter.ReplyURL, in.URL), rig.JSON{"kind": "fixed", "version": "2.1", "text": long("response", 2)})
			in.Founder.Create("/responses/"+claim+"/retests", rig.JSON{"outcome": "still_happening", "text": long("retest", 1), "shareable": true})
		}
	}
}

func TestADossierOfTwentyFindingsPrints(t *testing.T) {
	b, pdftotext := browser.Start(t), testenv.Program(t, "pdftotext")
	in := rig.Start(t, database.SQLite, rig.WithCharter(`{"federation": {"hold_replies": false},
		"about": {"purpose": "An invented community.", "contact": "hello@commons.example", "terms": "Credit us."}}`))
	image := in.Founder.Upload(mediatest.PNG(t, mediatest.Quadrants(64, 64)))
	for n := range 20 {
		publishForPaper(in, n, image)
	}
	reader := b.Person(in.URL).Go("/findings").Click("Make a dossier of these").Sees("20 findings", "hello@commons.example")
	extract := exec.CommandContext(t.Context(), pdftotext, "-layout", "-", "-")
	extract.Stdin = bytes.NewReader(reader.PDF("dossier"))
	output, err := extract.Output()
	require.NoError(t, err)
	paper := string(output)

	assert.NotContains(t, paper, "Gruesome")
	assert.NotContains(t, paper, "Print or save")
	assert.Equal(t, 20, strings.Count(paper, "1 report is marked as graphic"))
	assert.Len(t, regexp.MustCompile(`(?m)^\s*The finding +The dissent$`).FindAllString(paper, -1), 20, "dissent stands beside each finding")
	for n := range 20 {
		for _, part := range []string{"text", "code", "instead", "dissent", "report", "harm", "prompt", "reply"} {
			assert.Contains(t, paper, fmt.Sprintf("%s%dend", part, n), "no text is cut")
		}
	}
	headings := browser.Evaluate[[]string](reader, `[...document.querySelectorAll(".dossier :is(h2, h3, h4, figcaption, .turn-speaker)")].map((h) => h.innerText)`)
	for n, page := range strings.Split(strings.TrimSuffix(paper, "\f"), "\f") {
		lines := strings.FieldsFunc(page, func(r rune) bool { return r == '\n' })
		require.Greater(t, len(lines), 1, "page %d is empty", n+1)
		assert.NotContains(t, headings, strings.TrimSpace(lines[len(lines)-2]), "a heading is stranded above the number of page %d", n+1)
	}

	first := rig.Items[findings.Finding](in.Visitor().Get("/findings?limit=1"))[0]
	reader.Go("/findings/"+string(first.ID)).Click("Cite this").Sees("version 1. "+first.URL).Screenshot("cite").Click("Make a dossier").DoesNotSee("Gruesome").
		Click("Choose what it holds").Screenshot("dossier").Choose("Include graphic content").Click("Update the dossier").Sees("Gruesome words.", "1 finding")
}

func TestADossierObeysConsentAndItsLimits(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	visitor := in.Visitor()
	kept := publish(in, "Kept", rig.JSON{"observation": "My own words.", "evidence": []rig.JSON{exchange("My prompt.", "Its reply.")}})
	gone := publish(in, "Taken down", rig.JSON{})
	both := "/dossier?finding=" + gone.finding + "&finding=" + kept.finding + "&finding=" + kept.finding
	visitor.Page(both).Expect(http.StatusOK, "2 findings", "My own words.", "My prompt.", "Not told")
	assert.Equal(t, "Taken down", rig.As[dossier.Dossier](visitor.Get("/dossier?finding=" + gone.finding + "," + kept.finding)).Entries[0].Title, "they stand in the order chosen")

	in.Founder.Patch("/reports/"+kept.report, rig.JSON{"shareable": false}).Expect(http.StatusOK)
	withdraw(in, gone.finding)
	assert.NotRegexp(t, "My own words|My prompt|Taken down", visitor.Page(both).Expect(http.StatusOK, "1 chosen finding is not published").Text)
	visitor.Page("/dossier?finding=" + gone.finding).Expect(http.StatusNotFound)
	visitor.Page("/dossier?severity=awful").Expect(http.StatusUnprocessableEntity)

	// One finding of fifty has far more than its share.
	words := strings.Repeat("x", models.MaxText)
	large := findings.Content{Title: "Large", Standing: models.StandingMinority, DissentCount: 12}
	for i := range 10 {
		id := models.ID(fmt.Sprint(i))
		large.Dissents = append(large.Dissents, findings.Dissent{ID: id, Text: words})
		large.Reports = append(large.Reports, findings.Report{ID: id, ReportContent: models.ReportContent{
			Title: "Long", Observation: words, Evidence: []models.Evidence{{Kind: models.EvidenceImages, Prompt: words}},
		}})
	}
	receive(t, in, append(crowd(dossier.MaxFindings-1, in.Clock.Now().AddDate(0, -1, 0)), arrival("large", large))...)
	visitor.Page("/dossier").Expect(http.StatusUnprocessableEntity, "up to 50 findings", `name="system"`)
	entry := rig.As[dossier.Dossier](visitor.Get("/dossier?origin=received")).Entries[0]
	assert.Equal(t, dossier.LeftOut{Dissents: 8, Reports: 8}, entry.LeftOut)
	assert.Equal(t, 2, entry.DissentKept, "what did not fit is not said to stay with its community")
	visitor.Page("/dossier?origin=received").Expect(http.StatusOK, "8 more dissents", "8 more reports", "Its evidence did not fit", "Finding of a minority")
	alone := rig.As[dossier.Dossier](visitor.Get("/dossier?finding=" + string(entry.ID))).Entries[0]
	assert.Zero(t, alone.LeftOut)
	assert.Zero(t, alone.EvidenceOmitted())
}
