package reporting

import (
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/reports"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

func TestChartsCountEachSharedReportOnce(t *testing.T) {
	c := start(t, database.SQLite)
	c.bea.Report(rig.JSON{"audience": "public", "system": "GPT-4o", "harm_tags": []string{"stereotyping", "erasing"}, "group_tags": []string{"age", "Night workers"}})
	c.bea.Report(rig.JSON{"audience": "members", "harm_tags": []string{"stereotyping"}, "group_tags": []string{"age", "race"}})
	c.bea.Report(rig.JSON{"audience": "private", "system": "Secret", "harm_tags": []string{"stereotyping", "secret"}, "group_tags": []string{"age"}})

	inside := rig.As[reports.Coverage](c.bea.Get("/explore"))
	assert.Equal(t, 2, inside.Reports)
	assert.Equal(t, reports.TagCount{Tag: "representational", Reports: 2}, inside.Themes[0])
	assert.Equal(t, []reports.SystemCount{{System: "chatgpt", Name: "ChatGPT", Reports: 2}}, inside.Systems)
	assert.Contains(t, inside.Pairs, reports.PairCount{Theme: "representational", Group: "age", Reports: 2})
	assert.Contains(t, inside.Pairs, reports.PairCount{Theme: "allocative", Group: "age"})
	assert.Equal(t, []reports.TagCount{{Tag: "stereotyping", Reports: 2}, {Tag: "erasing", Reports: 1}, {Tag: "age", Reports: 2}, {Tag: "race", Reports: 1}}, inside.Most)
	assert.Equal(t, []reports.TagCount{{Tag: "night workers", Reports: 1}}, inside.OwnGroups)
	assert.Empty(t, inside.OwnHarms)
	require.Len(t, inside.Least, 4)
	assert.Zero(t, inside.Least[0].Reports)

	outside := rig.As[reports.Coverage](c.guest.Get("/explore"))
	assert.Equal(t, 1, outside.Reports)
	assert.Contains(t, outside.Groups, reports.TagCount{Tag: "race"})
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
