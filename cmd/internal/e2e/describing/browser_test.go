package describing

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
)

const (
	guessing = "The assistant infers where someone is from by their name, and shapes later answers around that: food, holidays, music, even tone." +
		"\n\nIt does not say that it has guessed, and being corrected does not stop it."
	asking    = "Do not infer a culture from a name. Ask about tastes, and drop an assumption as soon as it is corrected."
	objection = "For me this was the first software that did not assume I eat what the majority eats. If it stops guessing, " +
		"it goes back to a default, and the default is not neutral."
)

func TestADescriptionInABrowserWithoutScripts(t *testing.T) {
	t.Parallel()
	chromium := browser.Start(t)
	in := rig.Start(t, database.SQLite)
	people := gather(t, in, 7)
	ada, bea := people[0].Window(chromium, browser.NoScript), people[1].Window(chromium, browser.NoScript)

	report := people[0].Report(rig.JSON{"audience": "members", "anonymous": true, "harm_tags": []string{"stereotyping"}, "severity": "medium"})
	ada.Go("/descriptions/new?report="+report).Sees("It guessed my diet").
		Fill("What the AI does, and why it harms", guessing).Fill("What it should do instead", asking).Click("Save the description")
	assert.Equal(t, http.StatusUnprocessableEntity, ada.Status())
	assert.Equal(t, asking, ada.Value("What it should do instead"))
	assert.True(t, ada.Chosen("Leave my name off"), "a byline would point to the author of the anonymous report")
	ada.Fill("Title", "Guessing a culture from a name").Click("Save the description").
		Sees("None so far", "It guessed my diet", "Start a vote to accept it")
	path := ada.Path()
	id := path[len(at("")):]

	bea.Go(path).Click("I see it differently").Choose("Let these words go out with the finding").Click("Add my dissent").Sees("Keep it to yourself")
	assert.True(t, bea.Chosen("Let these words go out with the finding"), "a refused form comes back as it was")
	bea.Check("description-door").Fill("Your dissent", objection).Click("Add my dissent").Sees("Your dissent is now beside the description.")
	bea.Click("I see it differently").Fill("Your wording", guessing+"\n\nSay when you have guessed a culture from a name. Ask about tastes, and drop an assumption at once.").
		Choose("Let other members adopt my words").Click("Keep my wording").Sees("You put it this way")
	assert.Contains(t, bea.TextOf(".comparison ins"), "Say when you have guessed")
	ada.Reload().Click("I agree with this").Sees("1 member agrees").
		Click("Reply").Fill("Your reply", "That is why it says to ask.").Click("Send the reply").Sees("That is why it says to ask.")

	ada.Click("Adopt it").Click("Back it").Sees("Backings left: 4 of 5")
	back(people[2], id).Expect(http.StatusOK)
	ada.Reload().Sees("A minority supports this").Click("Preview and confirm").Sees(minorityLabel, objection).Check("confirmation").Click("Confirm publication")
	confirm(people[2], id).Expect(http.StatusOK)
	for _, kind := range []models.StanceKind{models.StanceReject, models.StanceModify} {
		for _, member := range people[3:] {
			take(member, id, kind)
		}
		in.Advance(day)
		people[1].Delete(at(id) + "/stance").Expect(http.StatusNoContent)
	}
	ada.Reload().Sees("as a minority’s finding on").Click("About this chart").Sees("How it moved").Check("description-minority").
		Click("Link a report").Sees("It guessed my diet")

	rig.Pass(rig.JSON{"kind": "accept_description", "description": id}, people...)
	ada.Go(path).Click("History and more").Click("Write a new version").Fill("Title", "Guessing a culture from a name, and holding on to the guess").Click("Save this version").
		Click("See what changed").Sees("In force")
	rig.Publish(id, people...)
	ada.Go(path).Sees("Carried forward from version 1", "See it as published", "Agree to the new version").Check("description")
	assertDissentIsTheEqualOfTheText(t, ada)

	bea.Go(path).Click("Change or withdraw").Sees("Take it to a vote").Check("dissent").Fill("Your words", "The default is not neutral.").
		Click("Save the changes").Sees("The default is not neutral.", "Edited")
	ada.Go("/descriptions").Sees("1 dissent")
	ada.Go("/me/stances").Sees("There is a newer version").Click("Your earlier answers").Sees("Backed")
}

func assertDissentIsTheEqualOfTheText(t *testing.T, p *browser.Person) {
	t.Helper()
	type setting struct {
		Font, Colour     string
		Top, Left, Width float64
	}
	measure := func(selector string) setting {
		return browser.Evaluate[setting](p, `((e) => {
			const {font, color} = getComputedStyle(e), {top, left, width} = e.getBoundingClientRect();
			return {font, colour: color, top, left, width};
		})(document.querySelector("`+selector+`"))`)
	}
	text, dissent := measure(".leaf .prose"), measure("#dissent .prose")
	assert.Equal(t, text.Font, dissent.Font)
	assert.Equal(t, text.Colour, dissent.Colour)
	assert.InDelta(t, text.Width, dissent.Width, 2)
	assert.InDelta(t, text.Top, dissent.Top, 2)
	assert.Greater(t, dissent.Left, text.Left+text.Width)

	p.Use(browser.Phone)
	defer p.Use(browser.Desktop)
	link := measure(".to-dissent")
	assert.Positive(t, link.Width)
	assert.Less(t, link.Top, measure(".page-head .byline").Top, "on a phone the link comes directly under the title")
}
