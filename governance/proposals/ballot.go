package proposals

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Vote is a member's answer.
type Vote struct {
	Choice  models.Choice `json:"choice,omitempty" doc:"yes, no or abstain. An election takes approve instead."`
	Approve []models.ID   `json:"approve,omitempty" doc:"In an election, every candidate whom you would accept. None is an abstention."`
}

// Cast records or changes the actor's ballot, and closes the vote if theirs was the last.
// The receipt stays the same through changes. Nothing but a place in the frozen electorate is asked of the voter.
func (s *Service) Cast(ctx context.Context, actor models.Actor, id models.ID, vote Vote) (models.Ballot, error) {
	cast := func(tx *database.Tx) (models.Ballot, error) {
		proposal, err := findOpen(tx, actor, id)
		if err != nil {
			return models.Ballot{}, err
		}
		voter, err := database.One[models.Voter](votersOf(tx, id).Where("member_id = ?", actor.ID))
		if err != nil {
			return models.Ballot{}, models.IfNotFound(err, models.Forbidden(models.Named("proposal.error.not_among", proposal.DecidedBy)))
		}
		if voter.Choice, voter.Approved, err = vote.read(proposal); err != nil {
			return models.Ballot{}, err
		}
		voter.Receipt = cmp.Or(voter.Receipt, models.Receipt(models.NewID()))
		return ballotOf(voter), tx.Save(&voter).Error
	}
	ballot, err := database.Change(database.KeyedBy(ctx, actor.ID), s.DB, cast)
	if errors.Is(err, database.ErrNotExclusive) { // It came at the deadline, and the vote must first be extended.
		ballot, err = database.Change(ctx, s.DB, cast)
	}
	if err != nil {
		return ballot, err
	}
	// Two last ballots do not see each other until both are committed. After a crash here, Advance closes the vote.
	if waiting, err := awaitsBallots(s.DB.Read(ctx), id); err != nil || waiting {
		return ballot, err
	}
	return ballot, s.DB.Write(models.WithoutActor(ctx), func(tx *database.Tx) error { return s.closeIfComplete(tx, id) })
}

func (v Vote) read(proposal models.Proposal) (models.Choice, models.Approvals, error) {
	var problems models.Problems
	if proposal.Kind != models.ElectModerators {
		models.OneOf(&problems, "choice", v.Choice, models.Choices())
		if len(v.Approve) > 0 {
			problems.Add("approve", models.Msg("proposal.error.not_an_election"))
		}
		return v.Choice, nil, problems.Err()
	}
	approved, choice := slices.Compact(slices.Sorted(slices.Values(v.Approve))), models.ChoiceAbstain
	if len(approved) > 0 {
		choice = models.ChoiceYes
	}
	if v.Choice != "" && v.Choice != choice {
		problems.Add("choice", models.Msg("proposal.error.approve_instead"))
	}
	if slices.ContainsFunc(approved, func(id models.ID) bool { return !slices.Contains(proposal.Election.Candidates, id) }) {
		problems.Add("approve", models.Msg("proposal.error.not_a_candidate"))
	}
	return choice, approved, problems.Err()
}

// Ballots is a closed vote's receipts and choices in receipt order, from which any member can recount it.
func (s *Service) Ballots(ctx context.Context, actor models.Actor, id models.ID) ([]models.Ballot, error) {
	tx := s.DB.Read(ctx)
	if _, err := findClosed(tx, actor, id); err != nil {
		return nil, err
	}
	return storedBallots(tx, id)
}

// findOpen takes the deadline as exact, whether or not Advance has come to it yet.
func findOpen(tx *database.Tx, actor models.Actor, id models.ID) (models.Proposal, error) {
	if err := policies.RequireMember(actor); err != nil {
		return models.Proposal{}, err
	}
	proposal, err := Find(tx, actor, id)
	if err == nil && proposal.State == models.ProposalOpen && !tx.Now.Before(proposal.ClosesAt) {
		err = extendIfShort(tx, &proposal)
	}
	if err == nil && (proposal.State != models.ProposalOpen || !tx.Now.Before(proposal.ClosesAt)) {
		err = models.Conflict(models.Msg("proposal.error.closed"))
	}
	return proposal, err
}

func findClosed(tx *database.Tx, actor models.Actor, id models.ID) (models.Proposal, error) {
	proposal, err := Find(tx, actor, id)
	if err == nil && proposal.State == models.ProposalOpen {
		err = models.Conflict(models.Msg("proposal.error.still_open"))
	}
	return proposal, err
}

func votersOf(tx *database.Tx, proposal models.ID) *gorm.DB {
	return tx.Model(&models.Voter{}).Where("proposal_id = ?", proposal)
}

func awaitsBallots(tx *database.Tx, proposal models.ID) (bool, error) {
	return database.Exists(votersOf(tx, proposal).Where("choice = ''"))
}

func ballotOf(voter models.Voter) models.Ballot {
	return models.Ballot{ProposalID: voter.ProposalID, Receipt: voter.Receipt, Choice: voter.Choice, Approved: voter.Approved}
}

func storedBallots(tx *database.Tx, proposal models.ID) ([]models.Ballot, error) {
	ballots, err := database.All[models.Ballot](tx.Where("proposal_id = ?", proposal))
	return inReceiptOrder(ballots), err
}

// inReceiptOrder sorts in Go, as the databases' collations differ.
func inReceiptOrder(ballots []models.Ballot) []models.Ballot {
	slices.SortFunc(ballots, func(a, b models.Ballot) int { return cmp.Compare(a.Receipt, b.Receipt) })
	return ballots
}
