package proposals

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"gorm.io/gorm"

	"auditorium/governance/ledger"
	"auditorium/governance/tally"
	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
)

// Advance closes the votes whose deadline has passed, and enacts the results whose delay is over.
// Each step finds its proposal again in its own transaction, so it happens once however many processes try.
func (s *Service) Advance(ctx context.Context) error {
	ids, err := database.Column[models.ID](due(s.DB.Read(ctx)).Order("COALESCE(effective_at, closes_at)"), "id")
	for _, id := range ids {
		if failure := s.DB.Write(ctx, func(tx *database.Tx) error { return s.advance(tx, id) }); failure != nil {
			err = errors.Join(err, fmt.Errorf("proposal %s: %w", id, failure)) // One that fails must not hold up the rest.
		}
	}
	return err
}

func due(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.Proposal{}).Where("((state = ? AND closes_at <= ?) OR (state = ? AND enacted_at IS NULL AND effective_at <= ?))",
		models.ProposalOpen, tx.Now, models.ProposalPassed, tx.Now)
}

func (s *Service) advance(tx *database.Tx, id models.ID) error {
	proposal, err := database.One[models.Proposal](due(tx).Where("id = ?", id))
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	if proposal.State == models.ProposalPassed {
		return s.enact(tx, proposal)
	}
	cast, err := database.Count(seats(tx, id).Where("choice <> ''"))
	if err != nil {
		return err
	}
	if cast < proposal.Quorum && !proposal.Extended {
		return extend(tx, proposal)
	}
	return s.close(tx, proposal)
}

// extend counts from now, so that time when the server was down is not taken from the voters.
func extend(tx *database.Tx, proposal models.Proposal) error {
	proposal.Extended, proposal.ClosesAt = true, tx.Now.Add(proposal.Duration)
	if err := tx.Save(&proposal).Error; err != nil {
		return err
	}
	if err := tellElectorate(tx, proposal, models.NoticeVoteExtended); err != nil {
		return err
	}
	return ledger.Append(tx, models.EntryProposalExtended, "", proposal.ID, nil)
}

func (s *Service) close(tx *database.Tx, proposal models.Proposal) error {
	voters, err := database.All[models.Voter](seats(tx, proposal.ID).Where("choice <> ''"))
	if err != nil {
		return err
	}
	// Written afresh in receipt order, so that not even their place on disk tells who voted when.
	ballots := inReceiptOrder(database.Map(voters, ballotOf))
	if err := database.CreateAll(tx, ballots); err != nil {
		return err
	}
	proposal.Totals, proposal.ClosedAt = tally.Count(ballots), &tx.Now
	proposal.State = tally.Decide(proposal.Kind, proposal.Rule, proposal.Quorum, proposal.Totals)
	if proposal.State == models.ProposalPassed {
		proposal.EffectiveAt = new(tx.Now.Add(proposal.Delay))
		if proposal.Yes == proposal.Electorate {
			proposal.EffectiveAt = &tx.Now
		}
	}
	if err := tellElectorate(tx, proposal, models.NoticeVoteResult); err != nil {
		return err
	}
	if err := dissolve(tx, proposal); err != nil {
		return err
	}
	err = ledger.Append(tx, models.EntryProposalClosed, "", proposal.ID, ledger.Details{
		"state": string(proposal.State), "ballots": tally.Digest(ballots),
		"yes": strconv.Itoa(proposal.Yes), "no": strconv.Itoa(proposal.No), "abstain": strconv.Itoa(proposal.Abstain),
	})
	if err != nil || proposal.EffectiveAt == nil || proposal.EffectiveAt.After(tx.Now) {
		return err
	}
	return s.enact(tx, proposal)
}

func (s *Service) enact(tx *database.Tx, proposal models.Proposal) error {
	entry := models.EntryProposalEnacted
	switch err := s.Kinds[proposal.Kind].Enact(tx, proposal); {
	case errors.Is(err, ErrStale):
		entry, proposal.State = models.EntryProposalStale, models.ProposalStale
	case err != nil:
		return err
	default:
		proposal.EnactedAt = &tx.Now
	}
	if err := tx.Save(&proposal).Error; err != nil {
		return err
	}
	return ledger.Append(tx, entry, "", proposal.ID, nil)
}

// dissolve saves a proposal that has ended, and destroys every link between its ballots and its members.
func dissolve(tx *database.Tx, proposal models.Proposal) error {
	if err := tx.Save(&proposal).Error; err != nil {
		return err
	}
	return seats(tx, proposal.ID).Delete(&models.Voter{}).Error
}

// tellElectorate tells everyone alike: a notice to only those who have not voted would record who has.
func tellElectorate(tx *database.Tx, proposal models.Proposal, kind models.NoticeKind) error {
	electorate, err := database.Column[models.ID](seats(tx, proposal.ID), "member_id")
	if err != nil {
		return err
	}
	return notify.Send(tx, kind, models.ProposalPath(proposal.ID), electorate...)
}

func seats(tx *database.Tx, proposal models.ID) *gorm.DB {
	return tx.Model(&models.Voter{}).Where("proposal_id = ?", proposal)
}
