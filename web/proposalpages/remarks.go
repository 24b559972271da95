package proposalpages

import (
	"auditorium/governance/proposals"
	"auditorium/models"
	"auditorium/web/page"
)

func (p Pages) discuss(r *page.Request) error {
	remark, err := p.Proposals.Discuss(r.Context(), r.Actor, r.ID(), proposals.RemarkDraft{Text: r.Form("text"), Anonymous: r.Checked("anonymous")})
	if err != nil {
		return err
	}
	return r.Done(models.RemarkPath(r.ID(), remark.ID), "remark.posted")
}

func (p Pages) conclude(r *page.Request) error {
	if _, err := p.Proposals.Conclude(r.Context(), r.Actor, r.ID(), proposals.Statement{Text: r.Form("text")}); err != nil {
		return err
	}
	return r.Done(models.ProposalPath(r.ID()), "outcome.saved")
}

func (p Pages) reword(r *page.Request) error {
	if err := p.Proposals.Reword(r.Context(), r.Actor, r.ID(), proposals.Statement{Text: r.Form("text")}); err != nil {
		return err
	}
	return r.Done(r.Referrer(listPath), "remark.edited")
}

func (p Pages) showRemark(r *page.Request) error {
	own, err := p.Proposals.OwnRemark(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(rewordPage(own, r.Referrer(listPath)))
}

func (p Pages) retract(r *page.Request) error {
	if err := p.Proposals.Retract(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done(r.Referrer(listPath), "remark.withdrawn")
}
