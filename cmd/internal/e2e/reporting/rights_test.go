package reporting

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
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
	c.bea.Page(page).Expect(http.StatusOK, "You cannot take back copies")
	c.bea.Submit(page, page+"/consent", url.Values{"shareable": {"true"}}).Expect(http.StatusSeeOther)
	assert.True(t, report(c.visitor, id).Shareable, "it makes the report public too")
	c.visitor.Get(finding).Expect(http.StatusOK, id)
}
