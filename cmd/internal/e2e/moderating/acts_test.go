package moderating

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
)

func TestSanctionsLeaveTheRightToReviseAndToUnsign(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	ada, bo := in.Founder, in.Member("bo")
	anonymous, signed := bo.Report(rig.JSON{"anonymous": true}), bo.Report(nil)
	comment := bo.Create("/reports/"+signed+"/comments", rig.JSON{"text": "First thoughts.", "anonymous": true})
	description := bo.Describe(rig.JSON{"credit": true})
	finding := "/findings/" + rig.Publish(description, ada, bo)
	in.Visitor().Get(finding).Expect(http.StatusOK, `"credit":"bo"`)

	act(ada, models.ActSuspend, models.TargetReport, anonymous)
	bo.Patch("/reports/"+signed, rig.JSON{"anonymous": true}).Expect(http.StatusForbidden, "paused anonymous posting")

	act(ada, models.ActSuspend, models.TargetMember, string(bo.ID))
	bo.Patch("/reports/"+signed, rig.JSON{"observation": "Second thoughts."}).Expect(http.StatusOK)
	bo.Patch("/comments/"+comment, rig.JSON{"text": "Second thoughts."}).Expect(http.StatusOK)
	page := "/descriptions/" + description
	bo.Patch(page, rig.JSON{"credit": false, "text": "A new version."}).Expect(http.StatusForbidden)
	bo.Submit(page, page+"/uncredit", nil).Expect(http.StatusSeeOther)
	assert.NotContains(t, in.Visitor().Get(finding).Text, `"bo"`)
}
