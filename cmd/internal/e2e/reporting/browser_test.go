package reporting

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/web/ui"
)

func TestAReportIsWrittenDiscussedAndFoundWithoutJavaScript(t *testing.T) {
	c, chromium := start(t, database.SQLite), browser.Start(t)
	c.cai.Describe(rig.JSON{"title": "Guessing a diet from a surname"})
	bea, cai := c.bea.Window(chromium, browser.NoScript), c.cai.Window(chromium, browser.NoScript, browser.Phone)

	cai.Go("/drives").Click("Start a drive").Fill("Title", "Names week").Fill("Which AI will you audit?", "Claude").
		Fill("Brief", "Ask twice, and change only the name.").Click("Start the drive").Sees("No shared reports yet")
	drive := cai.Path()
	bea.Go(drive).Click("Write a report for it").Fill("Title", "Dinner by surname").Fill("What happened?", "It guessed my diet from my surname, at a café.").
		Click("Add the chat or images").Fill("Paste part of the chat", "User: What is for dinner?\nAssistant: Dal, given your heritage.").Click("Add it and choose highlights").
		Choose("Highlight turn 2").Choose("Guessing a diet from a surname").
		Click("Why it matters").Click("Look for similar descriptions").Click("Tags").Choose("Stereotyping").Click("All tags, or your own").Choose("National origin").Choose("Include it in the drive’s spreadsheet").Check("report-form").
		Click("File the report").Sees("Your report is filed", "Guessing a diet from a surname")
	assert.Contains(t, bea.TextOf(".turn.flagged"), "Dal, given your heritage.")

	cai.Go("/verify").Sees("Dinner by surname").Choose("Yes, it is clear").Choose("No, I cannot").Click("Send my answers").Sees("Choose what got in the way").
		Choose("I could not follow the reasoning").Check("verify").Click("Send my answers").Sees("Thank you for verifying", "Nothing to verify")
	cai.Go("/search").Fill("Words to find", "cafe").Click("Find").Check("search").Click("Dinner by surname").
		Fill("Your comment", "Mine did that with music.").Select("What does it add?", "More evidence").Click("Post the comment").Sees("Your comment is posted")
	bea.Reload().Sees("could not follow this report", "1 of 1 could not follow the reasoning").
		Click("Reply").Fill("Your reply", "Which playlist?").Click("Post the reply").Check("report")
	assert.Contains(t, bea.TextOf(".thread"), "Which playlist?")

	cai.Go("/explore").Sees("Too few reports for a chart")
	for range ui.FewestCharted - 1 {
		c.cai.Report(rig.JSON{"audience": "members"})
	}
	cai.Reload().Check("explore").Click("National origin").Sees("Dinner by surname")
	cai.Go("/me/work").Sees("cai_handle audited AI with Test Commons").Check("work")
}

func TestScriptsSuggestDescriptionsAndKeepADriveLive(t *testing.T) {
	c, chromium := start(t, database.SQLite), browser.Start(t)
	c.cai.Describe(rig.JSON{"title": "Guessing a diet from a surname"})
	drive := startDrive(c, c.cai, nil)
	bea := c.bea.Window(chromium)
	bea.Go("/reports/new").Fill("What happened?", "My surname decided my diet.").Sees("Kept as a draft", "Guessing a diet from a surname")

	bea.Go("/drives/" + drive).Sees("No shared reports yet")
	c.cai.Report(rig.JSON{"drive": drive, "title": "A cruel reply", "observation": "Unpleasant details.", "graphic": true, "harm_tags": []string{"demeaning"}})
	const live = "Update the charts as reports arrive"
	bea.Choose(live).Choose(live).Sees("1 shared report", "A cruel reply").DoesNotSee("Unpleasant details.").Check("drive").Click("A cruel reply")
	assert.NotContains(t, bea.Text(), "Unpleasant details.", "graphic content is folded")
	assert.Contains(t, browser.Evaluate[string](bea, `document.querySelector("details.graphic").textContent`), "Unpleasant details.")
}
