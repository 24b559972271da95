package reporting

import (
	"net/http"
	"net/url"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/reports"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	"auditorium/web/ui"
)

func TestTheAudienceIsTheAuthors(t *testing.T) {
	c := start(t, database.SQLite)
	readers := map[models.Audience][]*rig.Client{
		models.AudiencePrivate: {c.bea}, models.AudienceMembers: {c.bea, c.ada, c.cai}, models.AudiencePublic: {c.bea, c.ada, c.cai, c.guest, c.visitor},
	}
	id, missing := c.bea.Report(nil), c.cai.Get("/reports/nothing").Expect(http.StatusNotFound)
	assert.Equal(t, models.AudienceMembers, report(c.bea, id).Audience)
	for _, audience := range []models.Audience{models.AudiencePublic, models.AudienceMembers, models.AudiencePrivate} {
		c.bea.Patch("/reports/"+id, rig.JSON{"audience": audience}).Expect(http.StatusOK)
		for _, viewer := range readers[models.AudiencePublic] {
			answer, may := viewer.Get("/reports/"+id), slices.Contains(readers[audience], viewer)
			assert.Equal(t, may, answer.Status == http.StatusOK, "%s, as %s", audience, viewer.Handle)
			assert.Equal(t, may, slices.Contains(listed(viewer, "/reports?system=OpenAI"), id))
			if !may {
				assert.Equal(t, missing.Text, answer.Text, "it looks as if it did not exist")
			}
		}
	}
	c.ada.Patch("/reports/"+id, rig.JSON{"audience": "public"}).Expect(http.StatusNotFound)
	c.ada.Patch("/reports/"+c.bea.Report(nil), rig.JSON{"audience": "public"}).Expect(http.StatusForbidden)
}

func TestAnonymousStaysAnonymous(t *testing.T) {
	c := start(t, database.SQLite)
	public := func(fields rig.JSON) string { fields["audience"] = "public"; return c.bea.Report(fields) }
	named, credited, anonymous := public(rig.JSON{}), public(rig.JSON{"credit": true}), public(rig.JSON{"anonymous": true, "credit": true})
	assert.Equal(t, c.bea.Handle, report(c.cai, named).Author)
	assert.Empty(t, report(c.guest, named).Author)
	assert.Equal(t, c.bea.Handle, report(c.visitor, credited).Author)
	assert.Equal(t, models.Byline{Anonymous: true}, report(c.ada, anonymous).Byline)
	assert.Equal(t, models.Byline{Anonymous: true, Mine: true}, report(c.bea, anonymous).Byline)
	assert.NotContains(t, c.ada.Page("/reports/"+anonymous).Expect(http.StatusOK).Text, c.bea.Handle)
	assert.Empty(t, found(c.ada, c.bea.Handle), "authors are not indexed")
	assert.Regexp(t, `checked[^>]* name="anonymous"`, c.bea.Page("/reports/"+anonymous).Text, "the author's own comment starts anonymous")

	c.bea.Patch("/reports/"+credited, rig.JSON{"anonymous": true}).Expect(http.StatusOK, `"credit":false`)
	assert.Equal(t, models.Byline{Anonymous: true}, report(c.visitor, credited).Byline)
}

func TestNothingLeavesWithoutConsent(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c := start(t, dialect)
		c.bea.Post("/reports", rig.JSON{"title": "t", "system": "s", "observation": "o", "shareable": true}).Expect(http.StatusUnprocessableEntity, "shareable")
		ids := map[string]string{"late": c.bea.Report(rig.JSON{"title": "late"})}
		for _, title := range []string{"narrowed", "edited", "kept", "withdrawn"} {
			ids[title] = c.bea.Report(rig.JSON{"title": title, "audience": "public", "shareable": true})
		}
		description := c.bea.Describe(rig.JSON{"reports": []string{ids["late"], ids["narrowed"], ids["edited"], ids["kept"], ids["withdrawn"]}})
		finding := rig.Publish(description, c.ada, c.bea, c.cai)
		carried := func() (titles []string) {
			for _, shown := range rig.As[findings.Finding](c.visitor.Get("/findings/" + finding)).Reports {
				titles = append(titles, shown.Title)
			}
			return titles
		}
		assert.ElementsMatch(t, []string{"narrowed", "edited", "kept", "withdrawn"}, carried())

		c.bea.Patch("/reports/"+ids["narrowed"], rig.JSON{"audience": "members"}).Expect(http.StatusOK, `"shareable":false`)
		c.bea.Patch("/reports/"+ids["narrowed"], rig.JSON{"audience": "public"}).Expect(http.StatusOK, `"shareable":false`)
		c.bea.Patch("/reports/"+ids["edited"], rig.JSON{"title": "edited since"}).Expect(http.StatusOK)
		c.bea.Patch("/reports/"+ids["kept"], rig.JSON{"title": "kept, and edited since", "keep_published": true}).Expect(http.StatusOK)
		c.bea.Delete("/reports/" + ids["withdrawn"]).Expect(http.StatusNoContent)
		late := "/reports/" + ids["late"]
		c.bea.Page(late).Expect(http.StatusOK, "Other servers may keep copies")
		c.bea.Submit(late, late+"/consent", url.Values{"shareable": {"true"}}).Expect(http.StatusSeeOther)
		assert.True(t, report(c.visitor, ids["late"]).Shareable, "one step makes it public and gives consent")
		assert.ElementsMatch(t, []string{"kept", "late"}, carried())
	})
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

func TestAnAuthorMayChangeTheirMind(t *testing.T) {
	c := start(t, database.SQLite)
	id := c.bea.Report(rig.JSON{"observation": "zqfirstqz", "audience": "public"})
	path := "/reports/" + id
	c.bea.Patch(path, rig.JSON{"observation": "zqfirstqz", "anonymous": true}).Expect(http.StatusOK, `"revision":1`)
	c.bea.Patch(path, rig.JSON{"observation": "zqsecondqz"}).Expect(http.StatusOK, `"revision":2`)
	c.bea.Patch(path, rig.JSON{"title": ""}).Expect(http.StatusUnprocessableEntity, "title")
	revisions := rig.Items[reports.Revision](c.bea.Get(path + "/revisions"))
	require.Len(t, revisions, 2)
	assert.Equal(t, "zqfirstqz", revisions[1].Observation)
	c.ada.Get(path + "/revisions").Expect(http.StatusForbidden)
	c.cai.Delete(path).Expect(http.StatusForbidden)
	c.cai.Create(path+"/comments", rig.JSON{"text": "zqcommentqz"})
	verify(c.cai, id)

	c.ada.Create("/moderation/acts", rig.JSON{"kind": "suspend", "target_kind": "member", "target": c.bea.ID, "reason": "Insults."})
	c.bea.Patch(path, rig.JSON{"audience": "members"}).Expect(http.StatusOK)
	c.bea.Patch(path, rig.JSON{"audience": "public"}).Expect(http.StatusForbidden)
	c.bea.Delete(path).Expect(http.StatusNoContent)
	for _, text := range []string{"zqfirstqz", "zqsecondqz", "zqcommentqz"} {
		assert.Empty(t, c.tablesHolding(text), text)
	}
}
