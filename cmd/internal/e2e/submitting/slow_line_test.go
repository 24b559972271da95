package submitting

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/members"
	"auditorium/internal/database"
	"auditorium/models"
)

func chats(texts ...string) (evidence []rig.JSON) {
	for _, text := range texts {
		evidence = append(evidence, rig.JSON{"kind": "conversation", "turns": []rig.JSON{{"role": "assistant", "text": text}}})
	}
	return evidence
}

func TestWhatIsLeftOutStaysOutOnASlowLine(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	chrome, slow := browser.Start(t), browser.Latency(800*time.Millisecond)
	window := in.Founder.Window(chrome, slow)
	report := rig.JSON{"title": "A title", "system": "Sample", "observation": "It happened.", "audience": "public", "evidence": chats("My street", "The harm")}
	leaveOut := func(page string) *browser.Person { return window.Go(page).Near("My street").Choose("Leave this out") }
	draft := func() string { return models.DraftPath(models.ID(in.Founder.Create("/drafts", report))) }
	published := func(p *browser.Person) {
		t.Helper()
		p.Sees("Your report", "The harm").DoesNotSee("This was not saved")
		assert.NotContains(t, in.Visitor().Page(p.Path()).Expect(http.StatusOK, "The harm").Text, "My street")
	}

	published(leaveOut(draft()).Sees("Kept as a draft").Reload().TapTwice("File the report"))
	published(leaveOut(draft()).Click("Add or edit images").Sees("Images for your report").Back().Click("File the report"))
	published(leaveOut("/reports/" + in.Founder.Report(report) + "/edit").TapTwice("Save changes"))
	assert.Equal(t, 3, count(in.Founder, "/reports"))
	assert.Zero(t, count(in.Founder, "/drafts"))

	path := window.Path()
	window.Use(browser.Latency(0)).Go(path+"/edit").Fill("Title", "A better title")
	in.Founder.Patch(path, rig.JSON{"title": "Another title", "observation": "Fewer words.", "graphic": true})
	window.Click("Save changes").Sees("Another title", "It happened.", "Not ticked").Check("conflict").Click("Save changes").Sees("A better title", "Edited")

	link := "/join/" + rig.As[members.Invitation](in.Founder.Post("/invitations", rig.JSON{})).Code
	chrome.Person(in.URL).Go(link).Use(slow).Fill("Handle", "bea").Fill("Password", rig.Password).TapTwice("Join").Sees("Welcome, bea").TextOf(".copyable")
}
