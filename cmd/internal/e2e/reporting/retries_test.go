package reporting

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/audit/reports"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

func retry(c *rig.Client, original string, audience models.Audience) string {
	return c.Report(rig.JSON{"retry_of": original, "recurrence": "same", "audience": audience, "shareable": audience == models.AudiencePublic})
}

func TestARetryNarrowsWithTheReportWhosePromptsItHolds(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		ada, bea, cai := in.Founder, in.Member("bea"), in.Member("cai")
		original := bea.Report(rig.JSON{"audience": "public"})
		first := retry(cai, original, models.AudiencePublic)
		second := retry(ada, first, models.AudiencePublic)
		finding := "/findings/" + rig.Publish(cai.Describe(rig.JSON{"reports": []string{first}}), ada, bea, cai)
		in.Visitor().Get(finding).Expect(http.StatusOK, first)

		bea.Patch("/reports/"+original, rig.JSON{"audience": "members"}).Expect(http.StatusOK)
		in.Visitor().Get("/reports").Expect(http.StatusOK, `"items":[]`)
		assert.NotContains(t, in.Visitor().Get(finding).Text, first)
		cai.Get("/notifications").Expect(http.StatusOK, "fewer people now see yours")
		cai.Patch("/reports/"+first, rig.JSON{"audience": "public"}).Expect(http.StatusUnprocessableEntity, "wider audience")

		bea.Delete("/reports/" + original).Expect(http.StatusNoContent)
		bea.Get("/reports").Expect(http.StatusOK, `"items":[]`)
		ada.Get("/reports/"+second).Expect(http.StatusOK, `"audience":"private"`)
		cai.Patch("/reports/"+first, rig.JSON{"audience": "members"}).Expect(http.StatusOK)

		third := retry(bea, first, models.AudienceMembers)
		cai.Delete("/me?confirm=cai").Expect(http.StatusNoContent)
		ada.Get("/reports/" + third).Expect(http.StatusNotFound)
	})
}

func TestTheAudienceOfARetryDoesNotShowWhoWroteItsOriginal(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	ada, bea := in.Founder, in.Member("bea")
	unsigned := bea.Report(rig.JSON{"anonymous": true})
	bea.Post("/reports", rig.JSON{"title": "a", "system": "b", "observation": "c", "retry_of": unsigned, "recurrence": "same", "audience": "public"}).
		Expect(http.StatusUnprocessableEntity, "wider audience")

	private := bea.Report(rig.JSON{"anonymous": true, "audience": "private"})
	signed := retry(bea, private, models.AudiencePublic)
	bea.Patch("/reports/"+private, rig.JSON{"audience": "members"}).Expect(http.StatusOK)
	seen := rig.As[reports.Report](ada.Get("/reports/" + signed))
	assert.Equal(t, models.AudiencePublic, seen.Audience)
	assert.Empty(t, seen.RetryOf)
}
