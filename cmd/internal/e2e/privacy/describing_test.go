package privacy

import (
	"net/http"

	"auditorium/audit/stances"
	"auditorium/cmd/internal/e2e/rig"
)

func (w *world) seedDescribing() {
	stance := "/descriptions/" + w.openDescription + "/stance"
	w.owner.Put(stance, rig.JSON{"stance": "modify", "wording": w.private("earlierwording")}).Expect(http.StatusOK)
	w.owner.Put(stance, rig.JSON{"stance": "modify", "wording": w.private("wording")}).Expect(http.StatusOK)
	w.ghost.Put(stance, rig.JSON{
		"stance": "modify", "wording": w.byGhost(w.forMembers("variant")), "offer": true, "anonymous": true,
	}).Expect(http.StatusOK)
	w.member.Put(stance, rig.JSON{"stance": "adopt", "backing": true}).Expect(http.StatusOK)

	w.row("variants", string(rig.Items[stances.Variant](w.member.Get("/descriptions/" + w.openDescription + "/variants"))[0].ID))
	w.query("/descriptions/new", "report="+w.privateReport, "report="+w.anonymousReport)
	w.query("/descriptions/:id/differently", "version=2")
	w.query("/descriptions", "mine=true", "standing=open")
	w.member.Put("/dissents/"+w.ghost.Create("/descriptions/"+w.openDescription+"/dissents", rig.JSON{
		"text": w.byGhost(w.forMembers("opendissent")), "anonymous": true, "shareable": true,
	})+"/share", nil).Expect(http.StatusNoContent)

	// A withdrawn description leaves its dissent, and nothing of its own.
	withdrawn := w.owner.Describe(rig.JSON{"title": needle + " " + w.gone("withdrawntitle"), "text": w.gone("withdrawntext")})
	w.row("descriptions", withdrawn)
	w.row("dissents", w.member.Create("/descriptions/"+withdrawn+"/dissents", rig.JSON{"text": w.forMembers("orphandissent")}))
	w.member.Put("/descriptions/"+withdrawn+"/stance", rig.JSON{"stance": "reject"}).Expect(http.StatusOK)
	w.owner.Delete("/descriptions/" + withdrawn).Expect(http.StatusNoContent)
	w.query("/me/stances", "backing=true", "stance=modify")
	w.query("/me/stances/history", "description="+w.openDescription)
}
