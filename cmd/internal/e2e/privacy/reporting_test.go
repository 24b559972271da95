package privacy

import (
	"net/http"

	"auditorium/cmd/internal/e2e/rig"
)

func (w *world) seedReporting() {
	draft := w.owner.Create("/drafts", everywhere(w.private("draft"), rig.JSON{"audience": "public"}))
	w.row("drafts", draft)
	w.query("/reports/new", "draft="+draft, "retry_of="+w.privateReport)
	w.owner.Put("/me/muted-tags", rig.JSON{"tags": []string{w.private("muted")}}).Expect(http.StatusOK)

	followUp := func(report, text string) string {
		return w.owner.Create("/reports/"+report+"/follow-ups", rig.JSON{"feeling": "worse", "text": needle + " " + text})
	}
	w.row("follow-ups", followUp(w.privateReport, w.private("followup")), followUp(w.membersReport, w.forMembers("sharedfollowup")))

	w.owner.Report(everywhere(w.private("retry"), rig.JSON{"audience": "private", "retry_of": w.anonymousReport, "recurrence": "same"}))
	w.query("/reports", "retry_of="+w.anonymousReport)
	// An author can read their own earlier revisions.
	w.private("firstrevision")
}
