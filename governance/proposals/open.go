package proposals

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"auditorium/governance/ledger"
	"auditorium/governance/tally"
	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Propose opens a vote.
func (s *Service) Propose(ctx context.Context, actor models.Actor, motion models.Motion) (Proposal, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Proposal, error) {
		rules, err := s.Policy.Current(tx)
		if err != nil {
			return Proposal{}, err
		}
		if err := rules.AuthorizeProposal(tx, actor, motion.Kind); err != nil {
			return Proposal{}, err
		}
		proposal, err := s.Open(tx, rules, actor, motion)
		if err != nil {
			return Proposal{}, err
		}
		return s.view(tx, actor, proposal)
	})
}

// Open is Propose without authorisation, for a vote that the charter itself calls; the proposer is then the zero Actor.
func (s *Service) Open(tx *database.Tx, rules *policies.Rules, proposer models.Actor, motion models.Motion) (models.Proposal, error) {
	var problems models.Problems
	models.OneOf(&problems, "kind", motion.Kind, slices.Sorted(maps.Keys(s.Kinds)))
	proposal := models.Proposal{
		ID: models.NewID(), Kind: motion.Kind, ProposerID: proposer.ID, State: models.ProposalOpen,
		Reason: problems.Optional("reason", motion.Reason, models.MaxText), Moderation: models.ModerationVisible,
	}
	if err := problems.Err(); err != nil {
		return proposal, err
	}
	if err := s.Kinds[motion.Kind].Validate(tx, proposer, motion, &proposal); err != nil {
		return proposal, err
	}
	if err := refuseDuplicate(tx, proposal); err != nil {
		return proposal, err
	}
	electorate, err := freeze(tx, rules.Decisions[motion.Kind], &proposal)
	if err != nil {
		return proposal, err
	}
	if err := tx.Create(&proposal).Error; err != nil {
		return proposal, err
	}
	seats := database.Map(electorate, func(member models.ID) models.Voter { return models.Voter{ProposalID: proposal.ID, MemberID: member} })
	if err := database.CreateAll(tx, seats); err != nil {
		return proposal, err
	}
	others := slices.DeleteFunc(electorate, func(member models.ID) bool { return member == proposer.ID })
	if err := notify.Send(tx, models.NoticeVoteOpened, models.ProposalPath(proposal.ID), others...); err != nil {
		return proposal, err
	}
	return proposal, ledger.Append(tx, models.EntryProposalOpened, proposer.ID, proposal.ID, ledger.Details{
		"kind": string(proposal.Kind), "decided_by": string(proposal.DecidedBy), "rule": string(proposal.Rule),
		"quorum": strconv.Itoa(proposal.Quorum), "electorate": strconv.Itoa(proposal.Electorate), "charter": strconv.Itoa(rules.Version),
	})
}

func refuseDuplicate(tx *database.Tx, proposal models.Proposal) error {
	open, err := database.Exists(tx.Model(&models.Proposal{}).
		Where("state = ? AND kind = ? AND subject_id = ?", models.ProposalOpen, proposal.Kind, proposal.SubjectID))
	if open {
		return models.Conflict(models.Msg("proposal.error.duplicate"))
	}
	return err
}

// freeze fixes the proposal's rule, quorum and deadline, and returns its electorate.
func freeze(tx *database.Tx, decision charter.Decision, proposal *models.Proposal) ([]models.ID, error) {
	proposal.Rule, proposal.Duration, proposal.Delay = decision.Rule, decision.Duration.Std(), decision.Delay.Std()
	proposal.ClosesAt = tx.Now.Add(proposal.Duration)
	if decision.DecidedBy == models.DecidedByModerators {
		// With no moderator, the matter returns to the members.
		if moderators, err := database.Column[models.ID](policies.Moderators(tx), "id"); err != nil || len(moderators) > 0 {
			proposal.DecidedBy, proposal.Electorate = models.DecidedByModerators, len(moderators)
			proposal.Quorum = tally.Quorum(len(moderators), decision.Quorum)
			return moderators, err
		}
	}
	query, err := policies.Electorate(tx)
	if err != nil {
		return nil, err
	}
	electorate, err := database.Column[models.ID](query, "id")
	if err != nil {
		return nil, err
	}
	active, err := policies.Active(tx)
	proposal.DecidedBy, proposal.Electorate, proposal.Quorum = models.DecidedByMembers, len(electorate), tally.Quorum(active, decision.Quorum)
	return electorate, err
}

// Withdraw ends the actor's own open proposal and destroys its ballots uncounted.
func (s *Service) Withdraw(ctx context.Context, actor models.Actor, id models.ID) (Proposal, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Proposal, error) {
		proposal, err := findOpen(tx, actor, id)
		if err != nil {
			return Proposal{}, err
		}
		if proposal.ProposerID != actor.ID {
			return Proposal{}, models.Forbidden(models.Msg("proposal.error.not_yours"))
		}
		proposal.State, proposal.ClosedAt = models.ProposalWithdrawn, &tx.Now
		if err := dissolve(tx, proposal); err != nil {
			return Proposal{}, err
		}
		if err := ledger.Append(tx, models.EntryProposalWithdrawn, actor.ID, id, nil); err != nil {
			return Proposal{}, err
		}
		return s.view(tx, actor, proposal)
	})
}
