package proposalpages

import (
	"context"
	"io"
	"slices"
	"strings"

	"auditorium/governance/proposals"
	"auditorium/governance/tally"
	"auditorium/internal/i18n"
	"auditorium/models"
	"auditorium/web/page"
)

// recount shows every ballot, so that a member finds theirs without telling the server which it is.
func (p Pages) recount(r *page.Request) error {
	proposal, err := p.Proposals.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	recount, err := p.Proposals.Recount(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(recountPage(proposal, recount))
}

func (p Pages) download(r *page.Request) error {
	ballots, err := p.Proposals.Ballots(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Download("ballots-"+string(r.ID())+".txt", "text/plain; charset=utf-8", func(w io.Writer) error {
		_, err := w.Write(tally.List(ballots))
		return err
	})
}

// answerOf says a ballot's choice or, in an election, whom it approves.
func answerOf(ctx context.Context, election *proposals.Election, ballot models.Ballot) string {
	if election == nil || len(ballot.Approved) == 0 {
		return i18n.E(ctx, "proposal.choice", ballot.Choice)
	}
	var names []string
	for _, candidate := range election.Candidates {
		if slices.Contains(ballot.Approved, candidate.ID) {
			names = append(names, i18n.M(ctx, nameOf(candidate)))
		}
	}
	if len(names) < len(ballot.Approved) {
		names = append(names, i18n.T(ctx, "recount.stood_down"))
	}
	return strings.Join(names, ", ")
}
