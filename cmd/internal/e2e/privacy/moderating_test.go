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

	w.seedKeptRevisions()

	w.query("/complaints/new", "kind=report&id="+w.membersReport, "kind=dissent&id="+w.keptDissent, "kind=member&id="+string(w.owner.ID))
}

// seedKeptRevisions has words rewritten under a complaint or an act.
func (w *world) seedKeptRevisions() {
	complain := func(kind, id, reason string) {
		w.row("complaints", w.member.Create("/complaints", rig.JSON{"target_kind": kind, "target": id, "reason": reason}))
	}
	comment := func(author *rig.Client, text string) string {
		id := author.Create("/reports/"+w.membersReport+"/comments", rig.JSON{"text": text, "anonymous": author == w.ghost})
		w.query("/complaints/new", "kind=comment&id="+id)
		w.query("/moderation/content", "kind=comment&id="+id)
		return id
	}
	rewrite := func(author *rig.Client, comment string) {
		author.Patch("/comments/"+comment, rig.JSON{"text": "Polite words."}).Expect(http.StatusOK)
	}
	const unknownToAuthor = "it would tell its author of the complaint"

	complained := comment(w.ghost, w.byGhost(w.withheld(w.secret("keptforqueue", w.moderator), unknownToAuthor)))
	complain("comment", complained, "Rude.")
	rewrite(w.ghost, complained)

	hidden := comment(w.owner, w.secret("keptforact", w.moderator, w.owner))
	complain("comment", hidden, w.secret("answeredcomplaint", w.member))
	rewrite(w.owner, hidden)
	w.moderator.Create("/moderation/acts", rig.JSON{"kind": "hide", "target_kind": "comment", "target": hidden, "reason": "Rude."})

	withdrawn := comment(w.owner, w.gone("keptthenwithdrawn"))
	complain("comment", withdrawn, "Rude.")
	rewrite(w.owner, withdrawn)
	w.owner.Delete("/comments/" + withdrawn).Expect(http.StatusNoContent)

	// The jury is everyone but the complainant and the moderator, who must read neither the complaint nor their own earlier words.
	moderators := comment(w.moderator, w.withheld(w.secret("keptforjury", w.owner, w.ghost), unknownToAuthor))
	complain("comment", moderators, w.secret("aboutmoderator", w.member, w.owner, w.ghost))
	rewrite(w.moderator, moderators)

	description := w.owner.Describe(rig.JSON{"title": w.secret("hiddenunderdissent", w.owner, w.moderator)})
	w.row("descriptions", description)
	w.row("dissents", w.member.Create("/descriptions/"+description+"/dissents", rig.JSON{"text": w.forMembers("dissentunderhidden")}))
	w.moderator.Create("/moderation/acts", rig.JSON{"kind": "hide", "target_kind": "description", "target": description, "reason": "Rude."})
}
