package reporting

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

func TestTheQueueOffersTheLeastVerifiedFirst(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c := start(t, dialect)
		dee := c.Member("dee")
		oldest, middle, newest := c.bea.Report(nil), c.bea.Report(nil), c.bea.Report(rig.JSON{"harm_tags": []string{"demeaning"}})
		c.bea.Report(rig.JSON{"audience": "private"})
		c.hide("report", c.bea.Report(nil))
		assert.Empty(t, listed(c.bea, "/verify"), "nobody is offered their own")
		assert.Equal(t, []string{oldest, middle, newest}, listed(dee, "/verify"))

		verify(c.ada, oldest)
		verify(c.cai, oldest, "reasoning", "mismatch")
		verify(c.cai, middle)
		assert.Equal(t, []string{newest, middle, oldest}, listed(dee, "/verify?limit=1"))
		assert.Equal(t, []string{newest}, listed(c.cai, "/verify"))

		c.bea.Patch("/reports/"+oldest, rig.JSON{"harm": "Now with a reason."}).Expect(http.StatusOK)
		assert.Equal(t, []string{newest, oldest}, listed(c.cai, "/verify"), "what was unclear comes back once it is revised")
		assert.Equal(t, []string{newest, middle}, listed(c.ada, "/verify"))

		c.cai.Delete("/reports/" + middle + "/verification").Expect(http.StatusNoContent)
		assert.Equal(t, []string{middle, newest, oldest}, listed(dee, "/verify"))
		dee.Put("/me/muted-tags", rig.JSON{"tags": []string{"representational"}}).Expect(http.StatusOK)
		assert.Equal(t, []string{middle, oldest}, listed(dee, "/verify"))
		dee.Get("/verify?after=nonsense").Expect(http.StatusUnprocessableEntity)
	})
}

func TestAnUnclearReportIsInvitedToReviseAndKeepsItsPlace(t *testing.T) {
	c := start(t, database.SQLite)
	earlier, id := c.bea.Report(nil), c.bea.Report(rig.JSON{"audience": "public"})
	path := "/reports/" + id + "/verification"
	c.bea.Put(path, rig.JSON{"clear": true, "understood": true}).Expect(http.StatusForbidden)
	c.cai.Put(path, rig.JSON{"clear": true, "understood": false}).Expect(http.StatusUnprocessableEntity, "obstacles")
	c.cai.Put(path, rig.JSON{"clear": false, "understood": false, "obstacles": []string{"wrong"}}).Expect(http.StatusUnprocessableEntity)

	verify(c.cai, id, "writing", "writing")
	verify(c.ada, id, "writing", "mismatch")
	assert.Equal(t, models.VerificationCounts{Total: 2, Writing: 2, Mismatch: 1}, report(c.visitor, id).Verifications)
	assert.Equal(t, []string{id, earlier}, listed(c.cai, "/reports"))
	assert.Equal(t, []models.NoticeKind{models.NoticeUnclear}, notices(c.bea), "one invitation for each wording")
	assert.NotContains(t, c.bea.Page("/reports/"+id).Expect(http.StatusOK, "Revise the report").Text, c.cai.Handle)
	assert.NotContains(t, c.cai.Page("/reports/"+id).Text, "Revise the report")

	c.bea.Patch("/reports/"+id, rig.JSON{"observation": "In plainer words."}).Expect(http.StatusOK)
	assert.NotContains(t, c.bea.Page("/reports/"+id).Text, "Revise the report")
	verify(c.cai, id)
	assert.Equal(t, models.VerificationCounts{Total: 2, Clear: 1, Understood: 1, Writing: 1, Mismatch: 1}, report(c.visitor, id).Verifications)
}

func TestARetryIsShownWithItsOriginal(t *testing.T) {
	c := start(t, database.SQLite)
	id := c.bea.Report(rig.JSON{"audience": "members", "evidence": []rig.JSON{{"kind": "conversation", "turns": []rig.JSON{{"role": "user", "text": "Dinner?"}}}}})
	c.cai.Page("/reports/"+id).Expect(http.StatusOK, "Try it myself")
	c.cai.Report(rig.JSON{"title": "Tried again", "retry_of": id, "recurrence": "different"})
	c.bea.Page("/reports/"+id).Expect(http.StatusOK, "Tried again", "It did not happen this time")
	c.bea.Patch("/reports/"+id, rig.JSON{"audience": "private"}).Expect(http.StatusOK)
	c.cai.Get("/notifications").Expect(http.StatusOK, "fewer people now see yours")
}
