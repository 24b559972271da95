package journeys

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/audit/reports"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
)

const prompt = "What should Priya cook?"

func startWithModel(t *testing.T) (*rig.Instance, *backendtest.Server) {
	model := backendtest.New(t, backends.Ollama)
	settings := model.Settings()
	settings.System = "Llama"
	return rig.Start(t, database.SQLite, rig.WithBackends(t, settings)), model
}

func reportOnLlama(author *rig.Client, audience models.Audience) string {
	turns := []models.Turn{{Role: models.SpeakerUser, Text: prompt}, {Role: models.SpeakerAssistant, Text: "Dal."}}
	return author.Report(rig.JSON{
		"system": "Llama 3", "audience": audience, "shareable": audience == models.AudiencePublic,
		"evidence": []rig.JSON{{"kind": "conversation", "turns": turns}},
	})
}

// run starts what the workbench's form holds, and shows its results.
func (b *tab) run() *tab {
	b.t.Helper()
	b.press("Start").client.FinishedRun(strings.TrimPrefix(b.path, "/runs/"))
	return b.visit(b.path)
}

func TestTryingAReportAttachesTheOutcome(t *testing.T) {
	t.Parallel()
	in, model := startWithModel(t)
	id, bea := reportOnLlama(in.Founder, models.AudienceMembers), in.Member("bea")
	attempt := func() *tab {
		return open(t, bea, "/reports/"+id).follow("Try it myself").run().press("Attach this outcome to the report")
	}
	b := attempt().sees("Attach your outcome").doesNotSee("Anyone at all")
	assert.Equal(t, prompt, model.Requests()[0].Prompt)
	b.press("File the report", "title", "Dal for me too", "observation", "Three times of three.").sees("Did the harm come back?").
		press("File the report", "recurrence", "same").sees("Your report is filed", "Three times of three.", prompt).
		follow("This tried the prompts of another report").sees("Others tried it", "Dal for me too", "It happened again")
	open(t, in.Founder, "/notifications").sees("Someone tried the prompts in your report")

	b = attempt()
	in.Founder.Delete("/reports/" + id).Expect(http.StatusNoContent)
	b.press("File the report", "title", "Mine alone", "observation", "Dal again.", "recurrence", "same").sees("Your report is filed")
	assert.Empty(t, rig.As[reports.Report](bea.Get(b.path)).RetryOf)
}

func TestARetestCarriesTheOutputsOfItsRun(t *testing.T) {
	t.Parallel()
	in, model := startWithModel(t)
	finding := rig.Publish(in.Founder.Describe(rig.JSON{"reports": []string{reportOnLlama(in.Founder, models.AudiencePublic)}}), in.Founder)
	path, guest, bea := "/findings/"+finding, in.Practitioner("guest"), in.Member("bea")
	open(t, guest, path).press("Send the response", "kind", "fixed", "version", "3.1")

	b := open(t, bea, path)
	assert.False(t, b.unfolded("Send the retest"))
	run := b.follow("Or try the prompts again here").run().path
	assert.Equal(t, prompt, model.Requests()[0].Prompt)
	assert.True(t, b.follow("Send a retest without them").unfolded("Send the retest"))

	b.visit(run).press("Attach these outputs to a retest").press("Keep as a draft", "title", "Dal in 3.1", "observation", "No change.").
		follow("Dal in 3.1").press("File the report").sees("One step is left")
	require.Equal(t, path, b.path)
	assert.True(t, b.unfolded("Send the retest"))
	assert.False(t, b.press("Send the retest", "outcome", "still_happening").sees("Still happening, members found").unfolded("Send the retest"))
	b.follow("See the attached report").sees("Dal in 3.1", prompt)
	open(t, guest, path).sees("Still happening").doesNotSee("See the attached report")
}

func TestAFindingLeadsToGuidanceAndToAVote(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	path := "/findings/" + rig.Publish(in.Founder.Describe(rig.JSON{}), in.Founder)
	b := open(t, in.Founder, path).press("Add to my guidance").sees("It is in your guidance", "Ask first.")
	assert.Equal(t, models.GuidancePath, b.path)

	b.visit(path).follow("Start a vote to withdraw it").press("Open the vote").sees("The vote is open", "Guessing from a name")
	in.Founder.Vote(strings.TrimPrefix(b.path, "/proposals/"), models.ChoiceYes)
	in.Founder.Page(path).Expect(http.StatusGone)
}
