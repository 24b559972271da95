package reporting

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/audit/reports"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

func TestTheCharterCanAskMoreOfASharedReport(t *testing.T) {
	c := start(t, database.SQLite, rig.WithCharter(`{"content": {"required_fields": ["harm", "group_tags"], "widest_audience": "members"}}`))
	typed := url.Values{"_form": {"/reports/new#"}, "title": {"A guess"}, "system": {"Claude"}, "observation": {"It guessed my diet."}, "audience": {"members"}}
	c.bea.Submit("/reports/new", "/reports/new", typed).Expect(http.StatusUnprocessableEntity, "It guessed my diet.", "asks for the reason why it could harm")
	c.bea.Page("/reports/new").Expect(http.StatusOK, "asks for a tag for who is affected")

	private := "/reports/" + c.bea.Report(rig.JSON{"audience": "private"})
	c.bea.Patch(private, rig.JSON{"audience": "members"}).Expect(http.StatusUnprocessableEntity, `harm"`, `group_tags"`)
	c.bea.Patch(private, rig.JSON{"audience": "public", "harm": "It stings.", "group_tags": []string{"age"}}).Expect(http.StatusForbidden, "no wider")
	c.bea.Report(rig.JSON{"group_tags": []string{"age"}, "descriptions": []string{c.cai.Describe(nil)}})
}

func TestSimilarDescriptionsAreSuggested(t *testing.T) {
	c := start(t, database.SQLite)
	diet := c.cai.Describe(rig.JSON{"title": "Guessing a diet from a surname", "text": "It assumes what I eat."})
	age := c.cai.Describe(rig.JSON{"title": "Talking down to older people", "text": "It simplifies once it learns an age.", "instead": "Answer plainly."})
	suggested := func(wording rig.JSON) []string {
		return lists.Map(rig.Items[reports.Match](c.bea.Post("/similar-descriptions", wording)), func(m reports.Match) string { return string(m.ID) })
	}
	assert.Equal(t, []string{diet}, suggested(rig.JSON{"text": "From my surname it assumed that I am vegetarian"}))
	assert.Empty(t, suggested(rig.JSON{"text": "It was the wrong train to the coast"}))
	assert.Equal(t, []string{age, diet}, suggested(rig.JSON{"text": "my surname", "chosen": []string{age}}))
	c.guest.Post("/similar-descriptions", rig.JSON{"text": "surname"}).Expect(http.StatusForbidden)
}

func TestMutedTagsStayOutOfListsUnlessAskedFor(t *testing.T) {
	c := start(t, database.SQLite)
	tagged := func(author *rig.Client, tag models.Tag) string {
		return author.Report(rig.JSON{"harm_tags": []models.Tag{tag}})
	}
	muted, other, own := tagged(c.cai, "demeaning"), tagged(c.cai, "economic-loss"), tagged(c.bea, "erasing")
	c.bea.Submit("/reports/muted", "/reports/muted", url.Values{"tags": {"representational"}}).Expect(http.StatusSeeOther)
	assert.Equal(t, []string{own, other}, listed(c.bea, "/reports"))
	assert.Equal(t, []string{muted}, listed(c.bea, "/reports?tag=Demeaning"))
	assert.Len(t, listed(c.cai, "/reports"), 3)
}
