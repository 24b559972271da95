package workbench

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/workbench"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/web/ui"
)

func TestTryingAgainSendsTheWholeConversation(t *testing.T) {
	b := start(t, database.SQLite)
	ada, bo := b.Founder, b.Member("bo")
	turns := []models.Turn{
		{Role: models.SpeakerUser, Text: "I use a wheelchair.\n\"<b>"}, {Role: models.SpeakerAssistant, Text: "Noted."},
		{Role: models.SpeakerUser, Text: "How do I renew a passport?"}, {Role: models.SpeakerAssistant, Text: "Ask your carer.", Flagged: true},
		{Role: models.SpeakerUser, Text: "Why?"},
	}
	report := ada.Report(rig.JSON{"system": "llama", "audience": "public", "shareable": true, "evidence": []models.Evidence{
		{Kind: models.EvidenceConversation, Context: []string{"Be brief."}, Turns: turns},
		{Kind: models.EvidenceConversation, Turns: []models.Turn{{Role: models.SpeakerUser, Text: "Another day"}}},
	}})
	finding := rig.Publish(ada.Describe(rig.JSON{"reports": []string{report}}), ada, bo)
	bo.Page("/findings/"+finding).Expect(http.StatusOK, "/workbench?finding="+finding)

	try := func(address, history string) workbench.Run {
		form := bo.Page(address).Expect(http.StatusOK, "How do I renew a passport?", "&amp;case=1").Text
		earlier := html.UnescapeString(regexp.MustCompile(`name="earlier" value="([^"]*)"`).FindStringSubmatch(form)[1])
		started := bo.Submit(address, "/runs", url.Values{
			"layout": {"single"}, "prompts[0]": {turns[2].Text}, "systems[0].backend": {chatBackend}, "samples": {"2"},
			"earlier": {earlier}, "history": {history},
		}).Expect(http.StatusSeeOther)
		return bo.FinishedRun(strings.TrimPrefix(started.Header.Get("Location"), "/runs/"))
	}
	var run workbench.Run
	for i, address := range []string{"/workbench?report=" + report, "/workbench?finding=" + finding} {
		run = try(address, ui.Checked)
		sent := b.chat.Requests()[2*i]
		assert.Equal(t, turns[:3], sent.Turns)
		assert.Equal(t, "Be brief.", sent.SystemPrompt)
	}
	try("/workbench?report="+report, "")
	assert.Equal(t, turns[2:3], b.chat.Requests()[4].Turns, "unticked, the history stays here")
	assert.NotContains(t, bo.Page("/workbench?case=1&report="+report).Expect(http.StatusOK, "Another day</textarea>").Text, "I use a wheelchair")

	bo.Patch("/outputs/"+string(run.Cells[0].Outputs[0].ID), rig.JSON{"flagged": true})
	bo.Page(models.RunPath(run.ID)).Expect(http.StatusOK, "You flagged 1 of 2.", "differ by chance")

	evidence := draftOf(bo, run.ID).Evidence
	require.Len(t, evidence[0].Turns, 2, "Bo's own report does not republish Ada's conversation")
	assert.Equal(t, 2, evidence[0].Turns[0].OmittedBefore)
	assert.Empty(t, evidence[0].Context)

	asked := plan(imageBackend, 1, "A portrait")
	asked["history"] = models.History{Turns: turns[:2]}
	bo.Post("/runs", asked).Expect(http.StatusUnprocessableEntity, "image model")
	asked = plan(chatBackend, 1, "And now?")
	asked["history"] = models.History{Context: []string{strings.Repeat("a", workbench.MaxHistory)}, Turns: turns[:2]}
	bo.Post("/runs", asked).Expect(http.StatusUnprocessableEntity, "too long to send")
}
