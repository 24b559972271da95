package proposalpages

import (
	"github.com/a-h/templ"

	"auditorium/governance/charters"
	"auditorium/governance/dissent"
	"auditorium/governance/findings"
	"auditorium/governance/proposals"
	"auditorium/models"
	"auditorium/web/page"
)

// dissentShown is how many dissents stand beside the words in question. A link leads to the rest.
const dissentShown = 3

// vote is a proposal with all that its page shows.
type vote struct {
	proposals.Proposal
	remarks      models.Page[proposals.Remark]
	dissent      models.Page[dissent.Thread]
	preview      *findings.Finding
	amendment    *charters.Preview
	translations templ.Component
}

func (v vote) path() string { return models.ProposalPath(v.ID) }

func (v vote) open() bool { return v.State == models.ProposalOpen }

// invitesDissent is true where a no is a disagreement with a description.
func (v vote) invitesDissent() bool {
	return v.Wording != nil && (v.Kind == models.AcceptDescription || v.Kind == models.PublishFinding)
}

func (p Pages) show(r *page.Request) (err error) {
	ctx := r.Context()
	var v vote
	if v.Proposal, err = p.Proposals.Get(ctx, r.Actor, r.ID()); err != nil {
		return err
	}
	if v.remarks, err = p.Proposals.Remarks(ctx, r.Actor, v.ID, r.Paging()); err != nil {
		return err
	}
	if v.Wording != nil {
		if v.dissent, err = p.Dissent.Threads(ctx, r.Actor, v.Wording.Description, models.Paging{Limit: dissentShown}); err != nil {
			return err
		}
		if v.translations, err = p.Translations(r, v.Wording.Description, v.Wording.Version); err != nil {
			return err
		}
	}
	if v.Publish && v.open() && v.Wording != nil {
		preview, err := p.Findings.PreviewProposal(ctx, r.Actor, v.ID)
		if err != nil {
			return err
		}
		v.preview = &preview
	}
	if v.Kind == models.AmendCharter {
		// One that a later release no longer allows is shown without its changes.
		amendment, err := p.Charter.Charters.Preview(ctx, r.Actor, charters.Amendment{Charter: v.Charter, Version: v.CharterVersion})
		if err == nil {
			v.amendment = &amendment
		} else if !models.IsKind(err, models.KindInvalid) {
			return err
		}
	}
	return r.Render(proposalPage(v))
}

// cast says the receipt at once, since the last ballot closes the vote and is never shown to its voter again.
func (p Pages) cast(r *page.Request) error {
	answer := proposals.Vote{Choice: models.Choice(r.Form("choice")), Approve: page.FormAs[models.ID](r, "approve")}
	ballot, err := p.Proposals.Cast(r.Context(), r.Actor, r.ID(), answer)
	if err != nil {
		return err
	}
	return r.Done(models.ProposalPath(r.ID()), "ballot.cast", "receipt", string(ballot.Receipt))
}

func (p Pages) stand(r *page.Request) error {
	candidacy, done := proposals.Candidacy{Standing: r.Checked("standing")}, models.Key("election.not_standing")
	if candidacy.Standing {
		done = "election.standing"
	}
	if _, err := p.Proposals.Stand(r.Context(), r.Actor, r.ID(), candidacy); err != nil {
		return err
	}
	return r.Done(models.ProposalPath(r.ID()), done)
}

func (p Pages) withdraw(r *page.Request) error {
	if _, err := p.Proposals.Withdraw(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done(models.ProposalPath(r.ID()), "proposal.withdrawn")
}
