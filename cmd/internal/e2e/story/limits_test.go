package story

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/testenv"
	"auditorium/models"
)

func numbered(count int) []string {
	ids := make([]string, count)
	for i := range ids {
		ids[i] = strconv.Itoa(i)
	}
	return ids
}

// It measures the memory of the whole process, and so is not parallel.
func TestListsAreHeldToTheirLimitsBeforeTheyAreRead(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	ada := in.Founder
	emptyEvidence := func(field string, count int) []byte {
		return []byte(`{"title":"t","system":"s","observation":"o","` + field + `":[{}` + strings.Repeat(",{}", count-1) + `]}`)
	}
	flood := emptyEvidence("evidence", 1_390_000)
	testenv.InProportion(t, len(flood), 10, func() { ada.Post("/reports", flood).Expect(http.StatusRequestEntityTooLarge, "250000 values") })
	for _, field := range []string{"evidence", "EVIDENCE"} {
		answer := ada.Post("/reports", emptyEvidence(field, 25)).Expect(http.StatusUnprocessableEntity, "body.evidence", "at most 24")
		assert.NotContains(t, answer.Text, "kind", "its items were not validated")
	}
	ada.Post("/reports", rig.JSON{"evidence": []rig.JSON{{"context": make([]string, 2001)}}}).Expect(http.StatusUnprocessableEntity, "body.evidence[0].context")
	ada.Get("/reports?tag="+strings.Repeat("a", 20_001)).Expect(http.StatusUnprocessableEntity, "query.tag")

	report := ada.Report(rig.JSON{"title": " " + strings.Repeat("é", models.MaxTitle) + "\r\n", "harm_tags": slices.Repeat([]string{"erasing"}, 100)})
	describe := func(reports []string) *rig.Response {
		return ada.Post("/descriptions", rig.JSON{"title": "t", "text": "t", "reports": reports})
	}
	describe(slices.Repeat([]string{report}, 200_000)).Expect(http.StatusCreated, `"reports":["`+report+`"]`)
	describe(numbered(models.MaxReportLinks+1)).Expect(http.StatusUnprocessableEntity, "at most 2000")
	ada.Post("/drafts", rig.JSON{"title": strings.Repeat("t", 300), "system": "", "observation": ""}).Expect(http.StatusCreated)

	form := url.Values{"title": {"t"}, "text": {"t"}, "reports": numbered(models.MaxReportLinks + 1)}
	ada.Submit("/descriptions/new", "/descriptions/new", form).Expect(http.StatusUnprocessableEntity, "at most 2000")
}
