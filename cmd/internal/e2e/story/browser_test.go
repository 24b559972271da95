package story

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/fedify"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

// On SQLite everyone uses the keyboard alone. On PostgreSQL they are on phones, with no JavaScript.
func TestTheStoryInABrowser(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		devices := map[database.Dialect][]browser.Setting{database.SQLite: {browser.NoMouse}, database.Postgres: {browser.Phone, browser.NoScript}}[dialect]
		chromium, follower := browser.Start(t), fedify.Start(t, fedify.Cavage, nil)
		home, away := rig.StartEmpty(t, dialect), rig.Start(t, dialect)
		link, err := home.Members.NewSetUpLink(t.Context())
		require.NoError(t, err)

		ada := chromium.Person(home.URL, devices...).Go(link)
		ada.Fill("Name of the community", "Kitchen Table").Fill("Short name", "kitchen").Fill("Handle", "ada").Fill("Password", rig.Password).
			Click("Start the community").Click("Invite people").Fill("How many people?", "2").Click("Make a link")
		invitation := regexp.MustCompile(`/join/\w+`).FindString(browser.Evaluate[string](ada, "document.body.innerHTML"))
		join := func(handle string) *browser.Person {
			return chromium.Person(home.URL, devices...).Go(invitation).Fill("Handle", handle).Fill("Password", rig.Password).Click("Join")
		}
		bea, cai := join("bea"), join("cai")

		reader := away.Founder.Window(chromium, devices...).Go("/subscriptions")
		reader.Fill("Community's handle or address", home.Visitor().Address("kitchen")).Click("Subscribe").SeesAfterReloading("Active")
		follower.Follow(home.Fediverse.Local.IRI(models.CommunityActor))
		awaitPost := func(kind string, holds func(content string) bool) {
			follower.Await(func(a fedify.Object) bool {
				for a.Type == "Announce" && a.Object != nil {
					a = *a.Object
				}
				return a.Type == kind && holds(a.Object.Content)
			})
		}
		awaitPost("Accept", func(string) bool { return true })

		const reportTitle = "It left out the pork"
		bea.Click("Write a first report").Fill("Title", reportTitle).Fill("Which AI was it?", "ChatGPT").Fill("What happened?", "I never said so.").
			Click("Add the chat or images").Fill("Paste part of the chat", "You said:\n"+rig.Arabic+"\nChatGPT said:\n"+rig.Chinese).
			Choose("Public").Choose("Let findings include it").Click("File the report").Sees(rig.Arabic, rig.Chinese)
		report := bea.Path()

		ada.Go(report).Click("Write a description from this").Fill("Title", rig.HardTitle).
			Fill("What the AI does, and why it harms", "It infers a diet from a name.").Fill("What it should do instead", "Ask first.").Click("Save the description")
		description := ada.Path()
		ada.Click("Start a vote to accept it").Choose("Accept only").Click("Open the vote")
		vote := ada.Path()
		ada.Click("Yes")
		bea.Go(vote).Click("Yes")
		dissent := func(who *browser.Person, text string) {
			who.Click("I see it differently").Fill("Your dissent", text).Choose("Let these words go out with the finding").Click("Add my dissent")
		}
		dissent(cai.Go(vote).Click("No"), "The guess helped me.")
		cai.Go(description).Sees("Accepted", "It infers a diet from a name.", "The guess helped me.")

		passes := func(proposer *browser.Person) {
			vote := proposer.Click("Open the vote").Path()
			for _, voter := range []*browser.Person{ada, bea, cai} {
				voter.Go(vote).Click("Yes")
			}
			cai.Sees("The proposal passed.")
		}
		passes(ada.Go(description).Click("Start a vote to publish it"))
		reader.Go("/findings").SeesAfterReloading(rig.HardTitle).Click(rig.HardTitle).Click("Votes, source and terms").
			Sees("Kitchen Table", reportTitle, rig.Arabic, rig.Chinese, "The guess helped me.", "2 yes", "1 no")
		awaitPost("Create", func(content string) bool {
			return strings.Contains(content, "2 yes, 1 no") && !strings.Contains(content, reportTitle)
		})
		awaitPost("Create", func(content string) bool { return strings.Contains(content, "The guess helped me.") })

		dissent(bea.Go(description), "On second thoughts, it depends.")
		reader.SeesAfterReloading("On second thoughts, it depends.")
		awaitPost("Create", func(content string) bool { return strings.Contains(content, "On second thoughts") })

		bea.Go(report).Click("Withdraw my consent")
		away.Visitor().AwaitFindings("the report to go", func(list []findings.Finding) bool { return len(list[0].Reports) == 0 })
		reader.Reload().Sees(rig.HardTitle).DoesNotSee(reportTitle, rig.Arabic)
		awaitPost("Update", func(content string) bool { return !strings.Contains(content, reportTitle) })

		passes(ada.Go(description).Click("See it as published").Click("Votes, source and terms").Click("Start a vote to withdraw it"))
		away.Visitor().AwaitFindings("the finding to go", func(list []findings.Finding) bool { return len(list) == 0 })
		reader.Reload().DoesNotSee(rig.HardTitle)
		awaitPost("Delete", func(string) bool { return true })
	})
}
