package privacy

import (
	"net/http"

	"auditorium/cmd/internal/e2e/rig"
)

func (w *world) seedDeciding() {
	remarks := "/proposals/" + w.openProposal + "/remarks"
	w.row("remarks",
		w.owner.Create(remarks, rig.JSON{"text": w.forMembers("remark")}),
		w.ghost.Create(remarks, rig.JSON{"text": w.byGhost(w.forMembers("ghostremark")), "anonymous": true}),
		w.moderator.Create("/proposals/"+w.closedProposal+"/outcome", rig.JSON{"text": w.forMembers("outcome")}))
	w.owner.Delete("/remarks/" + w.owner.Create(remarks, rig.JSON{"text": w.gone("retractedremark")})).Expect(http.StatusNoContent)

	// A vote to publish covers reports that only their author may see, and previews none of them.
	linked := w.owner.Describe(rig.JSON{
		"title": w.forMembers("votedtitle"), "reports": []string{w.privateReport, w.membersReport, w.anonymousReport},
	})
	const onTheLedger = "the text of an amendment is the question that the community voted on, and the ledger holds its hash"
	amendment := w.stays(w.withheld(w.forMembers("amendment"), onTheLedger), onTheLedger)
	w.row("proposals",
		w.member.Create("/proposals", rig.JSON{"kind": "accept_description", "description": linked, "publish": true}),
		w.member.Create("/proposals", rig.JSON{
			"kind": "amend_charter", "reason": w.forMembers("amendmentreason"), "charter": rig.JSON{"about": rig.JSON{"purpose": amendment}},
		}))
	w.row("versions", "1")
	w.query("/proposals", "unanswered=true", "subject="+w.openDescription)
	w.query("/proposals/new",
		"kind=accept_description", "kind=publish_finding&description="+w.publishedDescription,
		"kind=accept_description&description="+w.publishedDescription, "kind=withdraw_finding&finding="+w.finding)
	w.query("/ledger", "subject="+w.closedProposal)
}
