package proposals

import (
	"cmp"
	"context"
	"slices"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Vote is a member's answer.
type Vote struct {
	Choice models.Choice `json:"choice" doc:"yes, no or abstain."`
}

// Cast records or changes the actor's ballot, and closes the vote if theirs was the last.
// The receipt stays the same through changes. Nothing but a place in the frozen electorate is asked of the voter.
func (s *Service) Cast(ctx context.Context, actor models.Actor, id models.ID, vote Vote) (models.Ballot, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (models.Ballot, error) {
		proposal, err := findOpen(tx, actor, id)
		if err != nil {
			return models.Ballot{}, err
		}
		var problems models.Problems
		models.OneOf(&problems, "choice", vote.Choice, models.Choices())
		if err := problems.Err(); err != nil {
			return models.Ballot{}, err
		}
		voter, err := database.One[models.Voter](seats(tx, id).Where("member_id = ?", actor.ID))
		if err != nil {
			return models.Ballot{}, models.IfNotFound(err, models.Forbidden(models.Named("proposal.error.not_among", proposal.DecidedBy)))
		}
		voter.Choice, voter.Receipt = vote.Choice, cmp.Or(voter.Receipt, models.Receipt(models.NewID()))
		if err := tx.Save(&voter).Error; err != nil {
			return models.Ballot{}, err
		}
		waiting, err := database.Exists(seats(tx, id).Where("choice = ''"))
		if err == nil && !waiting {
			err = s.close(tx, proposal)
		}
		return ballotOf(voter), err
	})
}

// Ballots is a closed vote's receipts and choices in receipt order, from which any member can recount it.
func (s *Service) Ballots(ctx context.Context, actor models.Actor, id models.ID) ([]models.Ballot, error) {
	tx := s.DB.Read(ctx)
	proposal, err := Find(tx, actor, id)
	if err != nil {
		return nil, err
	}
	if proposal.State == models.ProposalOpen {
		return nil, models.Conflict(models.Msg("proposal.error.still_open"))
	}
	ballots, err := database.All[models.Ballot](tx.Where("proposal_id = ?", id))
	return inReceiptOrder(ballots), err
}

func findOpen(tx *database.Tx, actor models.Actor, id models.ID) (models.Proposal, error) {
	if err := policies.RequireMember(actor); err != nil {
		return models.Proposal{}, err
	}
	proposal, err := Find(tx, actor, id)
	if err == nil && (proposal.State != models.ProposalOpen || !tx.Now.Before(proposal.ClosesAt)) {
		err = models.Conflict(models.Msg("proposal.error.closed"))
	}
	return proposal, err
}

func ballotOf(voter models.Voter) models.Ballot {
	return models.Ballot{ProposalID: voter.ProposalID, Receipt: voter.Receipt, Choice: voter.Choice}
}

// inReceiptOrder sorts in Go, as the databases' collations differ.
func inReceiptOrder(ballots []models.Ballot) []models.Ballot {
	slices.SortFunc(ballots, func(a, b models.Ballot) int { return cmp.Compare(a.Receipt, b.Receipt) })
	return ballots
}
