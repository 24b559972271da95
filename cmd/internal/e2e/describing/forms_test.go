package describing

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/audit/stances"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
)

// The forms that the browser test does not reach.
func TestFormsLeadToAPageThatShowsWhatWasDone(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	people := gather(t, in, 2)
	ada, bea := people[0], people[1]
	submit := func(c *rig.Client, action string, fields url.Values, shown ...string) {
		t.Helper()
		next, err := url.Parse(c.Submit("/me/stances", action, fields).Expect(http.StatusSeeOther).Header.Get("Location"))
		if assert.NoError(t, err) {
			assert.NotContains(t, c.Page(next.RequestURI()).Expect(http.StatusOK, shown...).Text, i18n.MissingMark, action)
		}
	}
	id := ada.Describe(rig.JSON{"title": rig.HardTitle, "systems": []string{"One, Inc.", "Two"}, "harm_tags": []string{"stereotyping", "erasing"}})
	submit(ada, at(id)+"/edit", url.Values{
		"title": {rig.HardTitle}, "text": {"It infers a diet."}, "instead": {"Ask first."},
		"systems": {"One, Inc.\r\n\r\nTwo\r\n"}, "harm_tags": {"erasing", "stereotyping"},
	}, "assumes my diet &lt;b&gt;&amp;")
	assert.Equal(t, 1, read(ada, id).Number, "a form saved unchanged makes no version")

	rig.Publish(id, people...)
	submit(ada, "/me/stances/accepted", nil, "You adopted 1 description.")
	objection := "/dissents/" + bea.Create(at(id)+"/dissents", rig.JSON{"text": rig.Arabic})
	submit(bea, objection+"/variant", nil, "<ins>"+rig.Arabic)
	variant := string(rig.Items[stances.Variant](ada.Get(at(id) + "/variants"))[0].ID)
	submit(ada, at(id)+"/stance", url.Values{"stance": {"modify"}, "variant": {variant}}, "This is your wording")
	submit(bea, "/variants/"+variant+"/withdraw", nil, "Your wording is no longer shown.")
	submit(ada, objection+"/proposal", url.Values{"kind": {"retire_description"}}, "The vote is open.", "The reason is in this dissent")
	assert.NotContains(t, ada.Page(at(id)).Expect(http.StatusOK, "A vote is open until").Text, "Other wordings")
	submit(bea, objection+"/withdraw", nil, "Its author deleted this.")
	submit(ada, at(id)+"/stance/withdraw", nil, "No answers yet")
	submit(ada, "/me/stances/history/forget", nil, "Your earlier answers are deleted.")
	ada.Page("/me/stances/history").Expect(http.StatusOK, "No history")
	submit(ada, at(id)+"/withdraw", nil, "It is no longer yours.", "A member")
}
