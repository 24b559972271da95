package proposalpages

import (
	"cmp"
	"encoding/json"

	"auditorium/governance/findings"
	"auditorium/governance/proposals"
	"auditorium/models"
	"auditorium/web/page"
)

// draft is a vote that is about to be opened.
type draft struct {
	proposals.Preparation
	motion  models.Motion
	subject proposals.Subject
	preview *findings.Finding
}

// subjectField names what a kind is about, in the address and in the form. It is empty where there is no list to choose from.
func subjectField(kind models.ProposalKind) string {
	switch kind {
	case models.AcceptDescription, models.PublishFinding, models.RetireDescription:
		return "description"
	case models.WithdrawFinding:
		return "finding"
	case models.RecallModerator, models.RemoveMember:
		return "member"
	default:
		return ""
	}
}

// readMotion takes the fields of a submitted form or, before that, the same names from the address.
func readMotion(field func(name string) string) models.Motion {
	return models.Motion{
		Kind: models.ProposalKind(field("kind")), Reason: field("reason"),
		Description: models.ID(field("description")), Finding: models.ID(field("finding")), Member: models.ID(field("member")),
		Response: models.ID(field("response")), Developer: field("developer"), Domain: field("domain"), Policy: models.PeerPolicy(field("policy")),
	}
}

// form asks for the kind, then for its subject, and then for the case.
func (p Pages) form(r *page.Request) error {
	field := func(name string) string { return cmp.Or(r.Form(name), r.Query(name)) }
	motion := readMotion(field)
	switch {
	case motion.Kind == "":
		return r.Render(kindsPage())
	case motion.Kind == models.AmendCharter && r.Form("charter") != "":
		return p.Charter.Review(r, json.RawMessage(r.Form("charter")))
	case motion.Kind == models.AmendCharter:
		return r.Redirect(AmendPath)
	}
	listed := subjectField(motion.Kind)
	intent := proposals.Intent{Kind: motion.Kind, Subject: models.ID(field(listed))}
	preparation, err := p.Proposals.Prepare(r.Context(), r.Actor, intent)
	switch {
	case err != nil:
		return err
	case preparation.UnderWay != "" && r.Form("kind") == "": // After a refusal, the form stays with what was typed.
		return r.Done(models.ProposalPath(preparation.UnderWay), "proposal.new.under_way")
	case listed != "" && len(preparation.Subjects) == 0,
		motion.Kind == models.AdmitMember, motion.Kind == models.RecogniseSpeaker && motion.Response == "":
		return r.Render(nothingPage(motion.Kind))
	case listed != "" && intent.Subject == "":
		return r.Render(subjectsPage(preparation))
	}
	return p.caseForm(r, draft{Preparation: preparation, motion: motion})
}

func (p Pages) caseForm(r *page.Request, d draft) error {
	if len(d.Subjects) > 0 {
		d.subject = d.Subjects[0]
	}
	if d.CanPublish || d.motion.Kind == models.PublishFinding {
		preview, err := p.Findings.PreviewMotion(r.Context(), r.Actor, d.motion)
		if err != nil {
			return err
		}
		d.preview = &preview
	}
	return r.Render(newPage(d))
}

func (p Pages) propose(r *page.Request) (err error) {
	motion := readMotion(r.Form)
	motion.Publish, motion.Stand, motion.Charter = r.Checked("publish"), r.Checked("stand"), json.RawMessage(r.Form("charter"))
	if motion.CharterVersion, err = r.Int("charter_version"); err != nil {
		return err
	}
	proposal, err := p.Proposals.Propose(r.Context(), r.Actor, motion)
	if err != nil {
		return err
	}
	return r.Done(models.ProposalPath(proposal.ID), "proposal.opened")
}
