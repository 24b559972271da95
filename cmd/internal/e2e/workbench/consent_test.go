package workbench

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/media/mediatest"
	"auditorium/models"
)

func TestARemovedImageStaysOnlyWhereItsAuthorLeftIt(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		ada, visitor := in.Founder, in.Visitor()
		consent, refusal := rig.JSON{"audience": "public", "shareable": true}, rig.JSON{"shareable": false}
		// removedAfterPublishing takes the one image out of a report that a finding covers.
		removedAfterPublishing := func(sharing rig.JSON) (report, finding, image string) {
			id := ada.Upload(mediatest.PhonePhoto(t, 1))
			report = ada.Report(rig.JSON{"audience": "private", "evidence": []rig.JSON{{"kind": "images", "images": []rig.JSON{{"media": id}}}}})
			ada.Patch("/reports/"+report, sharing).Expect(http.StatusOK)
			finding = rig.Publish(ada.Describe(rig.JSON{"reports": []string{report}}), ada)
			ada.Post("/reports/"+report+"/images/edit", rig.JSON{"remove": []string{id}}).Expect(http.StatusOK)
			return "/reports/" + report, finding, models.MediaPath(models.ID(id))
		}
		carried := func(finding string) []findings.Report {
			return rig.As[findings.Finding](visitor.Get("/findings/" + finding)).Reports
		}

		report, finding, image := removedAfterPublishing(refusal)
		ada.Patch(report, consent).Expect(http.StatusOK)
		assert.Empty(t, carried(finding), "the revision that was covered never had consent")
		visitor.Page(image).Expect(http.StatusNotFound)

		report, finding, image = removedAfterPublishing(consent)
		visitor.Page(image).Expect(http.StatusOK)
		ada.Patch(report, refusal).Expect(http.StatusOK)
		ada.Patch(report, consent).Expect(http.StatusOK)
		assert.Empty(t, carried(finding), "the new consent is to the report as it now is")
		visitor.Page(image).Expect(http.StatusNotFound)

		_, finding, image = removedAfterPublishing(consent)
		assert.Len(t, carried(finding), 1)
		rig.Pass(rig.JSON{"kind": "withdraw_finding", "finding": finding}, ada)
		visitor.Page(image).Expect(http.StatusNotFound)
	})
}
