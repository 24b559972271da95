package privacy

import (
	"net/http"
	"time"

	"auditorium/audit/stances"
	"auditorium/cmd/internal/e2e/rig"
)

// seedPast leaves what only time and a crowd bring about: a snapshot of stances, and a review.
func (w *world) seedPast() {
	fifth := w.Member("fifth")
	crowd, description := append(w.members(), fifth), fifth.Describe(rig.JSON{"title": "From last week"})
	rig.Pass(rig.JSON{"kind": "accept_description", "description": description}, crowd...)
	for _, member := range crowd {
		member.Put("/descriptions/"+description+"/stance", rig.JSON{"stance": "adopt"}).Expect(http.StatusOK)
	}
	w.Advance(7 * 24 * time.Hour)
	fifth.Delete("/me?confirm=fifth").Expect(http.StatusNoContent)
	w.owner.Put("/descriptions/"+description+"/review", rig.JSON{"holds": false}).Expect(http.StatusOK)
	w.row("descriptions", description)
}

func (w *world) seedDescribing() {
	stance := "/descriptions/" + w.openDescription + "/stance"
	w.owner.Put(stance, rig.JSON{"stance": "modify", "wording": w.private("earlierwording")}).Expect(http.StatusOK)
	w.owner.Put(stance, rig.JSON{"stance": "modify", "wording": w.private("wording")}).Expect(http.StatusOK)
	w.ghost.Put(stance, rig.JSON{
		"stance": "modify", "wording": w.byGhost(w.forMembers("variant")), "offer": true, "anonymous": true,
	}).Expect(http.StatusOK)
	w.member.Put(stance, rig.JSON{"stance": "adopt", "backing": true}).Expect(http.StatusOK)

	w.row("variants", string(rig.Items[stances.Variant](w.member.Get("/descriptions/" + w.openDescription + "/variants"))[0].ID))
	w.row("translations", w.ghost.Create("/descriptions/"+w.openDescription+"/translations", rig.JSON{
		"version": 1, "language": "es", "title": "Un patrón", "text": w.byGhost(w.forMembers("translation")), "instead": "Pregunta.", "anonymous": true,
	}))
	w.query("/descriptions/:id/translations", "version=1")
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
