package describing

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
)

func TestAVoterReadsATranslationOfTheVersionOnTheBallot(t *testing.T) {
	t.Parallel()
	chromium := browser.Start(t)
	in := rig.Start(t, database.SQLite)
	ada, maryam, cai := in.Founder, in.Member("مريم"), in.Member("cai")
	id := ada.Describe(rig.JSON{"title": "Guessing from a name", "text": "It guesses where I am from.", "instead": "Ask first."})
	ballot := "/proposals/" + ada.Create("/proposals", rig.JSON{"kind": "accept_description", "description": id})

	const text = "يخمّن من أين أنا."
	translator := maryam.Window(chromium).Go(ballot).Click("Offer a translation")
	ada.Patch("/descriptions/"+id, rig.JSON{"text": "It assumes where I am from."})
	translator.Fill("Title", "التخمين من الاسم").Fill("Text", text).Fill("What it should do instead", "اسأل أولًا.").Click("Share the translation").
		Sees("Choose a language.", "It guesses where I am from.").Select("Language", "العربية (ar)").Screenshot("translation-form").
		Click("Share the translation").Sees("The original (version 1)", text, "مريم").Screenshot("translation")

	const unfolded = `document.querySelector(".fold:has([lang=ar])").open`
	voter := cai.Window(chromium, browser.InLanguage("ar")).Go(ballot).Sees("It guesses where I am from.", text).Check("translation-ballot")
	assert.True(t, browser.Evaluate[bool](voter, unfolded))
	assert.False(t, browser.Evaluate[bool](translator.Go(ballot), unfolded), "this browser reads English")
	voter.Go("/descriptions/" + id).Sees("It assumes").DoesNotSee(text)

	translator.Click("Translation · العربية (ar)").Click("Compare").Click("Edit").Fill("Title", "التخمين").Click("Share the translation").Sees(text).Click("Delete the translation").Click("Delete").
		Sees("Your translation is deleted.").Go(ballot).DoesNotSee("العربية")
}
