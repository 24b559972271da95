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
	w.query("/me/stances", "backing=true", "stance=modify")
	w.query("/me/stances/history", "description="+w.openDescription)
}
