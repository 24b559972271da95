package moderating

import (
	"net/http"
	"testing"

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

	ada.Go("/").Click("1 complaint is waiting").Sees("It names my neighbour.", rig.HardTitle)
	ada.Click("Act on this").Sees("Pause the author’s anonymous posting").Check("ruling")
	ada.Choose("Hide it").Fill("Reason", "It identifies someone.").Click("Do this now").Sees("Report hidden", "It is on the ledger")
	complainant.Page(report).Expect(http.StatusNotFound)

	bea.Go("/").Click("A moderator has acted on you or on something of yours. You can read why, and appeal.").Sees("It identifies someone.")
	bea.Fill("Why should it be reversed?", "She asked me to write it.").Click("Appeal").Sees("The jury has until")

	juror.Go("/").Click("An appeal waits for your verdict").Sees("Your verdict is needed").Click("Report hidden")
	juror.Sees("She asked me to write it.", rig.HardTitle).Check("jury").Choose("Reverse it").Click("Give my verdict").Sees("Your verdict is counted")
	cai.Go(report).Sees(rig.HardTitle)

	ada.Go("/moderation/merges").Near("Merge the tags").Fill("The duplicate", "food guess")
	ada.Near("Merge the tags").Fill("File it under", "diet guess").Near("Merge the tags").Fill("Reason", "One thing.")
	ada.Click("Merge the tags").Sees("Merged: food").Click("Undo this").Sees("That is undone")
	ada.Go("/moderation/acts").Sees("Reversed on appeal", "Undone")
}
