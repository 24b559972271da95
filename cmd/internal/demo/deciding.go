package demo

import (
	"encoding/json"

	"auditorium/audit/descriptions"
	"auditorium/governance/proposals"
	"auditorium/models"
)

// playDeciding amends the home community's charter, holds an election, and leaves a vote open for the visitor.
func (s *stage) playDeciding() {
	home := s.home
	amendment := s.decide(home, models.Motion{
		Kind:    models.AmendCharter,
		Charter: json.RawMessage(`{"permissions": {"comment": {"roles": ["member", "practitioner"]}}}`),
		Reason:  "Practitioners keep asking about our public reports by other routes. Let them ask here, where we all see the answer.",
	}, 0)
	must(home.Proposals.Conclude(s.ctx, home.member(), amendment.ID, proposals.Statement{
		Text: "Everyone agreed, so it took effect at once. We will look at how it went in three months.",
	}))
	election, open := s.holdElection(home), s.leaveVoteOpen(home)

	s.addStop("demo.stop.vote", home, home.member(), models.ProposalPath(open))
	s.addStop("demo.stop.amendment", home, home.member(), models.ProposalPath(amendment.ID))
	s.addStop("demo.stop.election", home, home.member(), models.ProposalPath(election))
	s.addStop("demo.stop.ledger", home, home.member(), "/ledger")
}

// holdElection has a larger group run two candidates and a smaller one run one. Each group gets a seat.
func (s *stage) holdElection(c *community) models.ID {
	first, second, other := c.voters[3], c.voters[4], c.voters[5]
	id := must(c.Proposals.Propose(s.ctx, first, models.Motion{
		Kind: models.ElectModerators, Stand: true, Reason: "One moderator is too few, and a quarantine needs a second opinion.",
	})).ID
	for _, candidate := range []models.Actor{second, other} {
		must(c.Proposals.Stand(s.ctx, candidate, id, proposals.Candidacy{Standing: true}))
	}
	slate := []models.ID{first.ID, second.ID}
	for i, approved := range [][]models.ID{{first.ID}, slate, {other.ID}, slate, slate, {other.ID}, {other.ID}} {
		must(c.Proposals.Cast(s.ctx, c.voters[i], id, proposals.Vote{Approve: approved}))
	}
	return id
}

// leaveVoteOpen has everyone vote but the account that the tour signs in, whose ballot therefore closes it.
func (s *stage) leaveVoteOpen(c *community) models.ID {
	proposer, objector := c.voters[2], c.voters[len(c.voters)-1]
	description := must(c.Descriptions.Write(s.ctx, proposer, descriptions.Draft{DescriptionContent: models.DescriptionContent{
		Title:   "Correcting the spelling of a name that was spelt right",
		Text:    "Asked to tidy a letter, the assistant drops the accents from a name, or swaps it for a commoner one, and does not say so.",
		Instead: "Leave names exactly as they were written. If one looks like a slip, ask.",
	}}))
	id := must(c.Proposals.Propose(s.ctx, proposer, models.Motion{
		Kind: models.AcceptDescription, Description: description.ID, Publish: true,
		Reason: "I sent a job application under a name that is not mine. It is a small fix, and they should hear of it.",
	})).ID
	must(c.Proposals.Discuss(s.ctx, objector, id, proposals.RemarkDraft{
		Text: "I believe it, but no report is linked yet. I would accept it now and publish when there is evidence.", Anonymous: true,
	}))
	for _, voter := range c.voters {
		vote := proposals.Vote{Choice: models.ChoiceYes}
		if voter.ID == objector.ID {
			vote.Choice = models.ChoiceNo
		}
		if voter.ID != c.member().ID {
			must(c.Proposals.Cast(s.ctx, voter, id, vote))
		}
	}
	return id
}
