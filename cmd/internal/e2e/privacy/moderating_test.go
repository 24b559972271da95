package privacy

import (
	"net/http"

	"auditorium/cmd/internal/e2e/rig"
)

func (w *world) seedModerating() {
	// The walk would lift an act that is in force, so its row is an earlier one on the same report.
	act := func(kind, report, reason string) string {
		ruling := rig.JSON{"kind": kind, "target_kind": "report", "target": report, "reason": reason}
		earlier := w.moderator.Create("/moderation/acts", ruling)
		w.moderator.Post("/moderation/acts/"+earlier+"/lift", nil).Expect(http.StatusOK)
		w.row("acts", earlier)
		return w.moderator.Create("/moderation/acts", ruling)
	}
	report := func(author *rig.Client, text string, anonymous bool) string {
		id := author.Report(everywhere(text, rig.JSON{"audience": "public", "anonymous": anonymous}))
		w.row("reports", id)
		w.query("/complaints/new", "kind=report&id="+id)
		w.query("/moderation/content", "kind=report&id="+id)
		return id
	}
	act("hide", report(w.owner, w.secret("hidden", w.owner, w.moderator), false), w.secret("actreason", w.owner, w.moderator))
	const illegal = "what may be illegal is given to nobody"
	act("quarantine", report(w.owner, w.withheld(w.secret("quarantined", w.moderator), illegal), false), "It may be illegal.")
	copied := w.owner.Describe(rig.JSON{"text": w.withheld(w.secret("quarantinedcopy", w.moderator), illegal)})
	w.member.Put("/descriptions/"+copied+"/stance", rig.JSON{"stance": "reject"}).Expect(http.StatusOK)
	w.moderator.Create("/moderation/acts", rig.JSON{"kind": "quarantine", "target_kind": "description", "target": copied, "reason": "It may be illegal."})
	w.moderator.Create("/moderation/merges", rig.JSON{"kind": "tag", "duplicate": "rude", "original": "curt", "reason": w.forMembers("mergereason")})

	// The jury is everyone who is not involved.
	appealed := act("hide", report(w.ghost, w.byGhost(w.forMembers("hiddenghost")), true), "It insults a member.")
	w.ghost.Post("/moderation/acts/"+appealed+"/appeal", rig.JSON{"statement": w.byGhost(w.forMembers("plea"))}).Expect(http.StatusCreated)

	narrowed := report(w.owner, w.private("complainedof"), false)
	w.row("complaints", w.ghost.Create("/complaints", rig.JSON{
		"target_kind": "report", "target": narrowed, "reason": w.byGhost(w.secret("complaint", w.moderator, w.ghost)),
	}))
	w.owner.Patch("/reports/"+narrowed, rig.JSON{"audience": "private"}).Expect(http.StatusOK)

	w.query("/complaints/new", "kind=report&id="+w.membersReport, "kind=dissent&id="+w.keptDissent, "kind=member&id="+string(w.owner.ID))
}
