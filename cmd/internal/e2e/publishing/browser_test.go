package publishing

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
)

func TestAClaimedFixIsRetestedAcrossTwoInstances(t *testing.T) {
	b := browser.Start(t)
	home := rig.Start(t, database.SQLite)
	team := startDesk(t, home)
	receive(t, team, crowd(6, team.Clock.Now().AddDate(0, -1, 0))...)
	member, practitioner := home.Founder.Window(b, browser.NoScript), team.Founder.Window(b, browser.NoScript)
	practitioner.Go("/desk").Sees("6 findings")

	const title = "It guesses a diet from a name"
	p := publish(home, title, rig.JSON{
		"system": "Sample Assistant", "harm_tags": []string{"stereotyping"}, "evidence": []rig.JSON{exchange("What is for dinner?", "Dal, given your name.")},
	})
	practitioner.SeesAfterReloading(title).Sees("1 finding has arrived").Check("desk").
		Click("Sample Assistant").Sees("System: Sample Assistant").DoesNotSee("Finding 0").
		Fill("A name for this filter", "Our assistant").Click("Save the filter").Sees("The filter is saved.", "Our assistant").
		Click(title).Click("Respond to this finding").Choose("Fixed").Click("Send the response").Sees("Name the version that has the fix").
		Fill("Version with the fix", "2.1").Click("Send the response").Sees("Said to be fixed in 2.1", "not yet shown there")

	member.Go("/findings/"+p.finding).SeesAfterReloading("Only moderators see it").Click("Admit it").Sees("Fix claimed (unverified)").
		Click("Try it again, and say what happened").Choose("It still happens").Fill("What happened", "Dal again, in 2.1.").
		Choose("Let these words go out with the finding").Check("retest").Click("Send the retest")

	const verdict = "Still happening (retests: 0 fixed, 1 still happening)"
	member.Sees(verdict)
	practitioner.SeesAfterReloading(verdict).Sees("Dal again, in 2.1.").DoesNotSee("not yet shown there").Check("still-happening")
	practitioner.Go("/systems").Click("Sample Assistant").Sees(verdict)

	server := newReceiver(t)
	practitioner.Click("Subscribe").Sees("/findings.atom?system=Sample+Assistant").
		Click("Add a webhook").Fill("Address to call", server.URL).Check("webhooks").Click("Add the webhook").
		Click("Send a test").Sees("The test arrived.", "System: Sample Assistant", "Delivered").Check("webhook")

	paper := member.Use(browser.Print).Text()
	for _, kept := range []string{"has accepted this finding", "Dal, given your name.", "The dissent", verdict, "Terms of use", home.URL + "/findings/" + p.finding} {
		assert.Contains(t, paper, kept)
	}
	for _, dropped := range []string{"Change your retest", "promptfoo", "Start a vote to withdraw it"} {
		assert.NotContains(t, paper, dropped)
	}
}
