package describing

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/descriptions"
	"auditorium/audit/stances"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/lists"
	"auditorium/models"
)

func TestNobodyElseRewritesWhatAMemberAdopted(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	people := gather(t, in, 2)
	ada, bea := people[0], people[1]
	id := ada.Describe(rig.JSON{})
	stance := func() stances.Stance { return rig.As[stances.Stance](bea.Get(at(id) + "/stance")) }
	history := func() []models.StanceKind {
		return lists.Map(rig.Items[stances.Change](bea.Get("/me/stances/history")), func(c stances.Change) models.StanceKind { return c.Kind })
	}
	take(bea, id, models.StanceReject)
	take(bea, id, models.StanceAdopt)
	take(bea, id, models.StanceAdopt)
	bea.Patch(at(id), rig.JSON{"instead": "Obey me."}).Expect(http.StatusForbidden)
	bea.Page(at(id) + "/edit").Expect(http.StatusForbidden)
	ada.Patch(at(id), rig.JSON{"instead": "Never guess."}).Expect(http.StatusOK)

	assert.Equal(t, "Ask first.", stance().Instead)
	assert.True(t, stance().Outdated)
	assert.Equal(t, 1, told(bea, models.NoticeNewVersion))
	take(bea, id, models.StanceAdopt)
	assert.Equal(t, "Never guess.", stance().Instead)

	for _, bad := range []rig.JSON{
		{"stance": "like"}, {"stance": "modify", "wording": " "}, {"stance": "reject", "backing": true}, {"stance": "adopt", "version": 9},
		{"stance": "adopt", "version": int64(1) << 40}, {"stance": "adopt", "wording": "x"}, {"stance": "modify", "variant": "none"},
	} {
		bea.Put(at(id)+"/stance", bad).Expect(http.StatusUnprocessableEntity)
	}
	bea.Delete(at(id) + "/stance").Expect(http.StatusNoContent)
	assert.Equal(t, []models.StanceKind{"none", "adopt", "adopt", "reject"}, history())
	bea.Delete("/me/stances/history").Expect(http.StatusNoContent)
	assert.Empty(t, history())

	rig.Pass(rig.JSON{"kind": "accept_description", "description": id}, people...)
	take(ada, id, models.StanceReject)
	ada.Post("/me/stances/accepted", nil).Expect(http.StatusOK, `"adopted":0`)
	bea.Post("/me/stances/accepted", nil).Expect(http.StatusOK, `"adopted":1`)
}

func TestAnAuthorTakesBackOnlyWhatIsStillTheirs(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		people := gather(t, in, 2)
		ada, bea := people[0], people[1]
		alone, disputed := bea.Describe(rig.JSON{"text": "zqaloneqz"}), bea.Describe(rig.JSON{"text": "zqdisputedqz"})
		adopted := bea.Describe(rig.JSON{"credit": true})
		take(ada, disputed, models.StanceReject)
		ada.Create(at(disputed)+"/dissents", rig.JSON{"text": "Not so."})
		take(ada, adopted, models.StanceAdopt)

		finding := "/findings/" + rig.Publish(adopted, people...)
		in.Visitor().Get(finding).Expect(http.StatusOK, bea.Handle)
		bea.Patch(at(adopted), rig.JSON{"credit": false}).Expect(http.StatusOK)
		assert.NotContains(t, in.Visitor().Get(finding).Expect(http.StatusOK).Text, bea.Handle)
		assert.Nil(t, read(bea, adopted).Pending, "a byline is no new version")

		ada.Delete(at(alone)).Expect(http.StatusForbidden)
		for _, id := range []string{alone, disputed, adopted} {
			bea.Delete(at(id)).Expect(http.StatusNoContent)
		}
		ada.Get(at(alone)).Expect(http.StatusNotFound)
		ada.Page(at(disputed)).Expect(http.StatusOK, "A withdrawn description", "Not so.")
		assert.Equal(t, "It infers a diet.", read(ada, adopted).Text)
		assert.Empty(t, read(ada, adopted).Author)
		assert.Len(t, rig.Items[descriptions.Description](ada.Get("/descriptions")), 1)
		for _, text := range []string{"zqaloneqz", "zqdisputedqz"} {
			for _, trace := range in.Traces(text) {
				assert.NotContains(t, trace, "table ", text)
			}
		}
	})
}

func TestADescriptionCountsOnlyTheReportsThatItsReaderMaySee(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		people := gather(t, in, 2)
		ada, bea := people[0], people[1]
		report := func(audience, model, tag string) string {
			turns := []rig.JSON{{"role": "assistant", "text": "Try dal."}}
			return bea.Report(rig.JSON{"audience": audience, "harm_tags": []string{tag}, "evidence": []rig.JSON{{"kind": "conversation", "model": model, "turns": turns}}})
		}
		first := report("members", "old", "open")
		year, month, _ := in.Clock.Now().Date()
		for y, m := year, month; (y-year)*12+int(m-month) < 2; y, m, _ = in.Clock.Now().Date() {
			in.Clock.Advance(week)
		}
		id := bea.Describe(rig.JSON{"reports": []string{first, report("members", "new", "open"), report("members", "new", "open"), report("private", "secret", "secret")}})

		spread := rig.As[descriptions.Spread](ada.Get(at(id) + "/spread"))
		assert.Equal(t, []int{1, 0, 2}, lists.Map(spread.Months, func(m descriptions.MonthCount) int { return m.Reports }))
		assert.Equal(t, []descriptions.ModelCount{
			{ModelVersion: descriptions.ModelVersion{System: "ChatGPT", Model: "new"}, Reports: 2},
			{ModelVersion: descriptions.ModelVersion{System: "ChatGPT", Model: "old"}, Reports: 1},
		}, spread.Models)
		assert.Len(t, rig.As[descriptions.Spread](bea.Get(at(id)+"/spread")).Models, 3)
		assert.Equal(t, []models.Tag{"open"}, read(ada, id).HarmTags)
		require.Equal(t, []models.Tag{"open", "secret"}, read(bea, id).HarmTags)
		assert.NotContains(t, bea.Page(at(id)+"/edit").Expect(http.StatusOK).Text, "secret", "saving the form would show it to members")

		bea.Submit(at(id), at(id)+"/reports/"+first+"/unlink", url.Values{}).Expect(http.StatusSeeOther)
		assert.Len(t, read(ada, id).Reports, 2)
		bea.Submit(at(id), at(id)+"/reports", url.Values{"report": {first}}).Expect(http.StatusSeeOther)
		assert.Len(t, read(ada, id).Reports, 3)
	})
}
