package moderating

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
)

func TestFromAComplaintToAVerdictWithoutJavaScript(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	chromium := browser.Start(t)
	author, complainant := in.Member("bea"), in.Member("cai")
	open := func(c *rig.Client) *browser.Person { return c.Window(chromium, browser.NoScript) }
	ada, bea, cai, juror := open(in.Founder), open(author), open(complainant), open(in.Member("dev"))
	report := "/reports/" + author.Report(rig.JSON{"title": rig.HardTitle, "anonymous": true})

	cai.Go(report).Click("Tell the moderators").Click("Send to the moderators").Sees("This cannot be left empty")
	cai.Fill("What is wrong?", "It names my neighbour.").Click("Send to the moderators").Sees("The moderators have been told")
	author.Patch(report, rig.JSON{"observation": "Polite words."}).Expect(http.StatusOK)

	ada.Go("/").Click("1 complaint is waiting").Sees("It names my neighbour.", rig.HardTitle, "I never said so.", "Polite words.").Check("queue")
	ada.Click("Act on this").Sees("Pause the author’s anonymous posting").Check("ruling")
	ada.Choose("Hide it").Fill("Reason", "It identifies someone.")
	author.Patch(report, rig.JSON{"observation": "Still other words."}).Expect(http.StatusOK)
	ada.Click("Do this now").Sees("This has changed since you read it", "Still other words.")
	author.Patch(report, rig.JSON{"observation": "Words that keep changing."}).Expect(http.StatusOK)
	ada.Choose("Go ahead even if it has changed again").Click("Do this now").Sees("Report hidden", "It is on the ledger")
	cai.Go("/").Click("Your complaint has been answered. You can read what was decided.").
		Sees("What you complained of was hidden.", "It names my neighbour.").DoesNotSee(rig.HardTitle).Check("answered")
	complainant.Page(report).Expect(http.StatusNotFound)

	bea.Go("/").Click("A moderator has acted on you or on something of yours. You can read why, and appeal.").Sees("It identifies someone.")
	bea.Fill("Why should it be reversed?", "She asked me to write it.").Click("Appeal").Sees("The jury has until")

	juror.Go("/").Click("An appeal waits for your verdict").Sees("Your verdict is needed").Click("Report hidden")
	juror.Sees("She asked me to write it.", rig.HardTitle, "I never said so.").Check("jury").Choose("Reverse it").Click("Give my verdict").Sees("Your verdict is counted")
	cai.Go(report).Sees(rig.HardTitle)

	ada.Go("/moderation/merges").Near("Merge the tags").Fill("The duplicate", "food guess")
	ada.Near("Merge the tags").Fill("File it under", "diet guess").Near("Merge the tags").Fill("Reason", "One thing.")
	ada.Click("Merge the tags").Sees("Merged: food").Click("Undo this").Sees("That is undone")
	ada.Go("/moderation/acts").Sees("Reversed on appeal", "Undone")
}

func TestAComplaintAboutTheOnlyModeratorInTheBrowser(t *testing.T) {
	t.Parallel()
	in, chromium := rig.Start(t, database.SQLite), browser.Start(t)
	cai, juror := in.Member("cai").Window(chromium, browser.NoScript), in.Member("dev").Window(chromium, browser.NoScript)
	report := "/reports/" + in.Founder.Report(nil)

	cai.Go(report).Click("Tell the moderators").Fill("What is wrong?", "It mocks me.").Click("Send to the moderators").
		Sees("A jury of members, drawn by lot, has this complaint.").DoesNotSee("The moderators have been told")
	for _, path := range []string{"/", "/moderation", "/notifications"} {
		assert.NotRegexp(t, "It mocks me|complaint is waiting|asked the moderators", in.Founder.Page(path).Expect(http.StatusOK).Text, path)
	}
	juror.Go("/").Click("A complaint waits for your verdict").Check("cases").Click("Complaint: Report").Sees("It mocks me.", "I never said so.").
		Check("complaint-jury").Choose("Uphold it").Click("Give my verdict").Sees("Your verdict is counted")
	cai.Reload().Sees("What you complained of was hidden.")
	in.Founder.Page("/appeals").Expect(http.StatusOK, "By a jury")
}
