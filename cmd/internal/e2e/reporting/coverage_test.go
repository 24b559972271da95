package reporting

import (
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/audit/reports"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	"auditorium/web/ui"
)

func TestAChartLeadsToItsReports(t *testing.T) {
	c := start(t, database.SQLite)
	for range ui.FewestCharted {
		c.visitor.Page("/explore").Expect(http.StatusOK, "Too few reports for a chart")
		c.bea.Report(rig.JSON{"audience": "public", "harm_tags": []string{"stereotyping"}, "group_tags": []string{"age"}})
	}
	c.visitor.Page("/explore").Expect(http.StatusOK, `href="/reports?group=age&amp;tag=representational"`)
}

func TestEveryCountAgreesWithTheListThatItLeadsTo(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c, random := start(t, dialect), rand.New(rand.NewPCG(4, 2))
		some := func(choices ...string) []string {
			return slices.DeleteFunc(choices, func(string) bool { return random.IntN(2) == 0 })
		}
		labels := func() rig.JSON {
			return rig.JSON{
				"audience": models.Audiences()[random.IntN(3)], "system": []string{"Claude", "Clod", "Other"}[random.IntN(3)],
				"harm_tags": some("stereotyping", "erasing", "allocative", "typecasting"), "group_tags": some("age", "race", "twins"),
			}
		}
		authors, filed := []*rig.Client{c.bea, c.cai}, []string{}
		for i := range 24 {
			filed = append(filed, authors[i%2].Report(labels()))
		}
		for i, id := range filed[:12] {
			authors[i%2].Patch("/reports/"+id, labels()).Expect(http.StatusOK)
		}
		c.bea.Delete("/reports/" + filed[0]).Expect(http.StatusNoContent)
		shared := listed(c.ada, "/reports")
		c.hide("report", shared[0])
		c.ada.Post("/moderation/acts/"+c.hide("report", shared[1])+"/lift", nil).Expect(http.StatusOK)
		c.ada.Create("/moderation/merges", rig.JSON{"kind": "tag", "duplicate": "typecasting", "original": "stereotyping", "reason": "The same."})
		c.ada.Create("/moderation/merges", rig.JSON{"kind": "system", "duplicate": "Clod", "original": "Claude", "reason": "A slip."})
		c.bea.Report(rig.JSON{"audience": "public", "system": "Clod", "harm_tags": []string{"typecasting"}})
		c.cai.Report(rig.JSON{"audience": "public", "system": "zqerasedqz", "harm_tags": []string{"zqerasedqz"}})
		assert.Contains(t, c.tablesHolding("zqerasedqz"), "report_tallies")
		c.cai.Delete("/me?confirm=" + c.cai.Handle).Expect(http.StatusNoContent)
		assert.Empty(t, c.tablesHolding("zqerasedqz"))

		for _, viewer := range []*rig.Client{c.ada, c.visitor} {
			counts := rig.As[reports.Coverage](viewer.Get("/explore"))
			list := func(query url.Values) []reports.Report {
				return rig.Items[reports.Report](viewer.Get("/reports?limit=100&" + query.Encode()))
			}
			assert.Len(t, list(nil), counts.Reports)
			assert.Greater(t, counts.Reports, 1)
			assert.Empty(t, counts.OwnHarms, "a merged tag is counted under its original")
			for _, count := range slices.Concat(counts.Themes, counts.Harms[:3], counts.Groups[:3], counts.OwnGroups) {
				assert.Len(t, list(url.Values{"tag": {string(count.Tag)}}), count.Reports, count.Tag)
			}
			for _, count := range counts.Systems {
				assert.Len(t, list(url.Values{"system": {string(count.System)}}), count.Reports, count.System)
			}
			for _, pair := range counts.Pairs[:22] {
				assert.Len(t, list(url.Values{"tag": {string(pair.Theme)}, "group": {string(pair.Group)}}), pair.Reports, pair)
			}
			assert.Equal(t, listed(viewer, "/reports?tag=stereotyping"), listed(viewer, "/reports?tag=typecasting&limit=1"))
		}
	})
}
