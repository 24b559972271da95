package proposalpages

import (
	"cmp"

	"auditorium/governance/findings"
	"auditorium/governance/proposals"
	"auditorium/models"
	"auditorium/web/page"
)

// draft is a vote that is about to be opened.
type draft struct {
	proposals.Preparation
	motion  models.Motion
	form    proposals.Form
	subject proposals.Subject
	preview *findings.Finding
}

// form asks for the kind, then for its subject, and then for the case.
func (p Pages) form(r *page.Request) error {
	motion, err := p.Proposals.ReadMotion(func(name string) string { return cmp.Or(r.Form(name), r.Query(name)) })
	switch {
	case err != nil:
		return err
	case motion.Kind == "":
		return r.Render(kindsPage(p.Proposals.Listed()))
	case motion.Kind == models.AmendCharter && r.Form("charter") != "":
		return p.Charter.reviewAfterRefusal(r, motion.Charter)
	case motion.Kind == models.AmendCharter:
		return r.Redirect(AmendPath)
	}
	form := p.Proposals.FormOf(motion)
	preparation, err := p.Proposals.Prepare(r.Context(), r.Actor, proposals.Intent{Kind: motion.Kind, Subject: models.ID(form.Subject.Value)})
	unchosen := form.Subject.Name != "" && form.Subject.Value == ""
	switch {
	case err != nil:
		return err
	case preparation.UnderWay != "" && r.Form("kind") == "": // After a refusal, the form stays with what was typed.
		return r.Done(models.ProposalPath(preparation.UnderWay), "proposal.new.under_way")
	case form.Automatic, form.Eligible != nil && len(preparation.Subjects) == 0, form.Eligible == nil && unchosen:
		return r.Render(nothingPage(motion.Kind))
	case unchosen:
		return r.Render(subjectsPage(form.Subject.Name, preparation))
	}
	return p.caseForm(r, draft{Preparation: preparation, motion: motion, form: form})
}

func (p Pages) caseForm(r *page.Request, d draft) error {
	if len(d.Subjects) > 0 {
		d.subject = d.Subjects[0]
	}
	if d.Publishes {
		preview, err := p.Findings.PreviewMotion(r.Context(), r.Actor, d.motion)
		if err != nil {
			return err
		}
		d.preview = &preview
	}
	return r.Render(newPage(d))
}

func (p Pages) propose(r *page.Request) error {
	motion, err := p.Proposals.ReadMotion(r.Form)
	if err != nil {
		return err
	}
	if r.Checked(reviewAgainField) {
		return p.Charter.preview(r)
	}
	if err := p.Charter.requireReviewed(r, motion.Charter); err != nil {
		return err
	}
	proposal, err := p.Proposals.Propose(r.Context(), r.Actor, motion)
	if err != nil {
		return err
	}
	return r.Done(models.ProposalPath(proposal.ID), "proposal.opened")
}
