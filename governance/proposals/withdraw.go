package proposals

import (
	"context"

	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/models"
)

// Withdraw ends the actor's own open proposal and destroys its ballots uncounted.
func (s *Service) Withdraw(ctx context.Context, actor models.Actor, id models.ID) (Proposal, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Proposal, error) {
		proposal, err := findOpen(tx, actor, id)
		if err != nil {
			return Proposal{}, err
		}
		if err := mayWithdraw(tx, actor, proposal); err != nil {
			return Proposal{}, err
		}
		proposal.State, proposal.ClosedAt = models.ProposalWithdrawn, &tx.Now
		if err := unlinkVoters(tx, proposal); err != nil {
			return Proposal{}, err
		}
		if err := ledger.Append(tx, models.EntryProposalWithdrawn, actor.ID, id, nil); err != nil {
			return Proposal{}, err
		}
		return s.view(tx, actor, proposal)
	})
}

// mayWithdraw keeps anyone from blocking a question. While a vote is open nobody else can ask the same, so an opponent
// could otherwise open it, withdraw it just before its close, and open it again for ever.
func mayWithdraw(tx *database.Tx, actor models.Actor, proposal models.Proposal) error {
	if proposal.ProposerID != actor.ID {
		return models.Forbidden(models.Msg("proposal.error.not_yours"))
	}
	if proposal.Kind == models.RecallModerator || proposal.Kind == models.ElectModerators {
		return models.Conflict(models.Msg("proposal.error.runs_to_its_end"))
	}
	before, err := database.Exists(tx.Model(&models.Proposal{}).
		Where("state = ? AND kind = ? AND subject_id = ?", models.ProposalWithdrawn, proposal.Kind, proposal.SubjectID))
	if before {
		return models.Conflict(models.Msg("proposal.error.withdrawn_before"))
	}
	return err
}
