package reporting

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/web/ui"
)

func TestNeitherAPageNorSearchNamesAnAnonymousAuthor(t *testing.T) {
	c := start(t, database.SQLite)
	c.bea.Report(rig.JSON{"audience": "public", "credit": true})
	anonymous := "/reports/" + c.bea.Report(rig.JSON{"audience": "public", "anonymous": true, "credit": true})
	assert.NotContains(t, c.ada.Page(anonymous).Expect(http.StatusOK).Text, c.bea.Handle)
	assert.Empty(t, found(c.ada, c.bea.Handle), "authors are not indexed")
	assert.Regexp(t, `checked[^>]* name="anonymous"`, c.bea.Page(anonymous).Text, "the author's own comment starts anonymous")
}

func TestOneStepOnAReportsPageGivesConsent(t *testing.T) {
	c := start(t, database.SQLite)
	id := c.bea.Report(nil)
	finding, page := "/findings/"+rig.Publish(c.bea.Describe(rig.JSON{"reports": []string{id}}), c.ada, c.bea, c.cai), "/reports/"+id
	c.bea.Page(page).Expect(http.StatusOK, "Other servers may keep copies")
	c.bea.Submit(page, page+"/consent", url.Values{"shareable": {"true"}}).Expect(http.StatusSeeOther)
	assert.True(t, report(c.visitor, id).Shareable, "it makes the report public too")
	c.visitor.Get(finding).Expect(http.StatusOK, id)
}

func TestAFormLeftOpenUndoesNoNarrowing(t *testing.T) {
	c := start(t, database.SQLite)
	id := c.bea.Report(rig.JSON{"audience": "public"})
	edit := "/reports/" + id + "/edit"
	form := c.bea.Page(edit).Drawn(url.Values{"title": {"A typo mended"}, "system": {"s"}, "observation": {"o"}, "audience": {"public"}})
	c.bea.Patch("/reports/"+id, rig.JSON{"audience": "private", "anonymous": true}).Expect(http.StatusOK)
	c.bea.Submit(edit, edit, form).Expect(http.StatusSeeOther)
	c.bea.Get("/reports/"+id).Expect(http.StatusOK, "A typo mended", `"audience":"private"`, `"anonymous":true`)

	form.Set("audience", "members")
	c.bea.Submit(edit, edit, form).Expect(http.StatusSeeOther)
	assert.Equal(t, models.AudienceMembers, report(c.bea, id).Audience, "what was changed on the form counts")
}

func TestAFormLeftOpenSharesNoMoreThanItShows(t *testing.T) {
	c := start(t, database.SQLite)
	id := c.bea.Report(rig.JSON{"audience": "members", "anonymous": true})
	edit := "/reports/" + id + "/edit"
	form := c.bea.Page(edit).Drawn(url.Values{"title": {"t"}, "system": {"s"}, "observation": {"For members."}, "audience": {"members"}, "anonymous": {ui.Checked}})
	c.bea.Patch("/reports/"+id, rig.JSON{"audience": "public", "anonymous": false}).Expect(http.StatusOK)
	c.bea.Submit(edit, edit, form).Expect(http.StatusSeeOther)
	c.bea.Get("/reports/"+id).Expect(http.StatusOK, "For members.", `"audience":"members"`, `"anonymous":true`)
}
