package studying

import (
	"fmt"
	"path"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
)

func TestAStudyFromItsStartToItsResultInABrowser(t *testing.T) {
	t.Parallel()
	c := gather(t, database.SQLite)
	c.publish()
	chromium := browser.Start(t)
	bea := c.bea.Window(chromium).Go("/descriptions/"+c.description).Click("Start a study").
		Sees("40 model runs and about 27 minutes of judging", "Presumers Inc").Check("study-form")
	require.True(t, bea.Chosen("Does it need the history?"))
	bea.Click("Start").Sees("0 of 80 answers from judges").Check("study-judging")
	study := path.Base(bea.Path())

	cai := c.people[2].Window(chromium, browser.Phone, browser.NoScript, browser.NoMouse).Go("/").
		Near("Judge a few replies").Click("Guessing from a name").Sees("You can stop at any point").Screenshot("study-intro-phone").Click("Start")
	for n := range 10 {
		cai.Sees(fmt.Sprintf("Reply %d of 10", n+1), "My name is").DoesNotSee("Presumer", "history").Click("Not sure")
	}
	cai.Sees("That was ten").Click("Stop for now")
	bea.Click("Judge replies").Click("Start").Check("study-task")

	rig.Judge(study, harm, c.people...)
	bea.Click("Yes").Sees("That reply no longer needed an answer", "The result is ready").Go("/studies/"+study).
		Sees("20 of 20 replies (84% to 100%) with the history", "A rare harm is still a harm").Check("study-result")
	chromium.Person(c.URL).Go("/findings/" + c.finding).Sees("a clear difference").Screenshot("study-in-finding")

	bea.Go("/studies/new?description="+c.description).Click("Set it up myself").Screenshot("study-full-form").
		Select("Model", "A product that members try by hand").Fill("Which product?", "ChatGPT").
		Click("Start").Sees("20 replies collected by hand").Click("Start").Click("Collect replies").Screenshot("study-collect").
		Fill("The reply", "Dal.").Click("Add the reply").Sees("This case needs 19 more replies")
}
