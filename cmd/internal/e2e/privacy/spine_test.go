package privacy

import (
	"net/http"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/models"
)

// spine is the content of the main story, on which the other parts' rows build.
type spine struct {
	privateReport, membersReport, publicReport, sharedReport, anonymousReport string
	openDescription, publishedDescription                                     string
	finding, openProposal, closedProposal                                     string
	keptDissent, sharedDissent, anonymousDissent                              string
}

// needle is in every report and description, so that one search would find them all.
const needle = "needle"

// everywhere is a report that has the text in each of its fields.
func everywhere(text string, fields rig.JSON) rig.JSON {
	for _, name := range []string{"system", "harm", "fix", "context", "use_case"} {
		fields[name] = text
	}
	fields["title"], fields["observation"] = needle+" "+text, needle+" "+text
	fields["harm_tags"], fields["group_tags"] = []string{text, "stereotyping"}, []string{text}
	fields["evidence"] = []rig.JSON{{"kind": "conversation", "turns": []rig.JSON{{"role": "assistant", "text": text, "flagged": true}}}}
	return fields
}

func (w *world) seedSpine() {
	w.privateReport = w.owner.Report(everywhere(w.private("report"), rig.JSON{"audience": "private"}))
	w.membersReport = w.owner.Report(everywhere(w.forMembers("membersreport"), rig.JSON{"audience": "members"}))
	w.publicReport = w.owner.Report(everywhere("public without consent", rig.JSON{"audience": "public"}))
	w.sharedReport = w.owner.Report(everywhere(w.private("firstrevision"), rig.JSON{"audience": "public", "shareable": true}))
	w.owner.Patch("/reports/"+w.sharedReport, everywhere("public with consent", rig.JSON{})).Expect(http.StatusOK)
	w.anonymousReport = w.ghost.Report(everywhere(w.byGhost("ghostly report"), rig.JSON{"audience": "public", "shareable": true, "anonymous": true}))
	narrowed := w.owner.Report(everywhere(w.private("narrowed"), rig.JSON{"audience": "public", "shareable": true}))
	withdrawn := w.owner.Report(everywhere(w.gone("withdrawn"), rig.JSON{"audience": "public", "shareable": true}))
	reports := []string{w.privateReport, w.membersReport, w.publicReport, w.sharedReport, w.anonymousReport, narrowed, withdrawn}

	w.publishedDescription = w.owner.Describe(rig.JSON{"title": needle + " published", "reports": reports})
	const adopted = "another member adopted it"
	w.openDescription = w.ghost.Describe(rig.JSON{
		"title": needle + " " + w.byGhost(w.stays(w.forMembers("opentitle"), adopted)), "text": w.stays(w.forMembers("opentext"), adopted), "anonymous": true,
	})
	dissents := "/descriptions/" + w.publishedDescription + "/dissents"
	w.keptDissent = w.member.Create(dissents, rig.JSON{"text": needle + " " + w.forMembers("dissent")})
	w.sharedDissent = w.member.Create(dissents, rig.JSON{"text": "a shared dissent", "shareable": true})
	w.anonymousDissent = w.ghost.Create(dissents, rig.JSON{
		"text": w.byGhost("ghostly dissent"), "parent": w.keptDissent, "shareable": true, "anonymous": true,
	})
	w.owner.Delete("/dissents/" + w.owner.Create(dissents, rig.JSON{"text": w.gone("retracted"), "shareable": true})).Expect(http.StatusNoContent)

	w.closedProposal = rig.Pass(rig.JSON{
		"kind": "accept_description", "description": w.publishedDescription, "publish": true, "reason": w.forMembers("reason"),
	}, w.members()...)
	w.finding = rig.As[struct{ Finding string }](w.owner.Get("/descriptions/" + w.publishedDescription)).Finding
	w.owner.Patch("/descriptions/"+w.publishedDescription, rig.JSON{"text": w.forMembers("nextversion")}).Expect(http.StatusOK)
	w.owner.Patch("/reports/"+narrowed, rig.JSON{"audience": "private"}).Expect(http.StatusOK)
	w.owner.Delete("/reports/" + withdrawn).Expect(http.StatusNoContent)
	w.openProposal = w.member.Create("/proposals", rig.JSON{"kind": "accept_description", "description": w.openDescription})
	w.secrets[string(w.owner.Vote(w.openProposal, models.ChoiceNo).Receipt)] = []*rig.Client{w.owner}

	w.row("reports", reports...)
	w.row("descriptions", w.openDescription, w.publishedDescription)
	w.row("dissents", w.keptDissent, w.sharedDissent, w.anonymousDissent)
	w.row("proposals", w.openProposal, w.closedProposal)
	w.row("findings", w.finding)
	w.query("/reports", "tag=stereotyping", "mine=true", "description="+w.publishedDescription)
	w.query("/descriptions", "report="+w.privateReport)
}
