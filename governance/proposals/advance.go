package proposals

import (
	"context"
	"errors"
	"fmt"

	"gorm.io/gorm"

	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
)

// Advance does what time has made due: it reminds, extends, closes and enacts.
// Each step finds its proposal again in its own transaction, so it happens once however many processes try.
func (s *Service) Advance(ctx context.Context) error {
	read := s.DB.Read(ctx)
	found, err := database.All[models.Proposal](due(read).Order("COALESCE(effective_at, closes_at), created_at"))
	for _, proposal := range found {
		waits, failure := s.waits(read, proposal)
		if failure == nil && !waits {
			failure = s.DB.Write(ctx, func(tx *database.Tx) error { return s.advance(tx, proposal.ID) })
		}
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("proposal %s: %w", proposal.ID, failure)) // One that fails must not hold up the rest.
		}
	}
	return err
}

// nobodyToWaitFor is true of an open vote once the last who had not voted has left the community.
const nobodyToWaitFor = "state = 'open' AND NOT EXISTS (SELECT 1 FROM voters WHERE voters.proposal_id = proposals.id AND choice = '')"

func due(tx *database.Tx) *gorm.DB {
	return underWay(tx).Where("(COALESCE(effective_at, remind_at, closes_at) <= ? OR "+nobodyToWaitFor+")", tx.Now)
}

// waits reports whether a passed proposal is held back by its kind.
func (s *Service) waits(tx *database.Tx, proposal models.Proposal) (bool, error) {
	waiter, mayWait := s.Kinds[proposal.Kind].(Waiter)
	if !mayWait || proposal.State != models.ProposalPassed || proposal.EnactedAt != nil {
		return false, nil
	}
	return waiter.Waits(tx, proposal)
}

// closeIfComplete does nothing to a vote that another ballot has just closed.
func (s *Service) closeIfComplete(tx *database.Tx, id models.ID) error {
	proposal, err := database.One[models.Proposal](underWay(tx).Where("id = ? AND "+nobodyToWaitFor, id))
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	return s.close(tx, proposal)
}

func (s *Service) advance(tx *database.Tx, id models.ID) error {
	proposal, err := database.One[models.Proposal](due(tx).Where("id = ?", id))
	switch {
	case err != nil:
		return models.IfNotFound(err, nil)
	case proposal.State == models.ProposalPassed:
		return s.enactLater(tx, proposal)
	}
	switch waiting, err := awaitsBallots(tx, id); {
	case err != nil:
		return err
	case !waiting:
		return s.close(tx, proposal)
	case tx.Now.Before(proposal.ClosesAt):
		proposal.RemindAt = nil
		return saveAndNotifyVoters(tx, proposal, models.NoticeVoteClosing)
	}
	if err := extendIfShort(tx, &proposal); err != nil || tx.Now.Before(proposal.ClosesAt) {
		return err
	}
	return s.close(tx, proposal)
}

// extendIfShort counts from now, so that time when the server was down is not taken from the voters.
func extendIfShort(tx *database.Tx, proposal *models.Proposal) error {
	cast, err := database.Count(votersOf(tx, proposal.ID).Where("choice <> ''"))
	if err != nil || cast >= proposal.Quorum || proposal.Extended {
		return err
	}
	if err := tx.RequireExclusive(); err != nil {
		return err
	}
	proposal.Extended = true
	schedule(proposal, tx.Now)
	if err := saveAndNotifyVoters(tx, *proposal, models.NoticeVoteExtended); err != nil {
		return err
	}
	return ledger.Append(tx, models.EntryProposalExtended, "", proposal.ID, nil)
}

// enactLater also tells the members, who last heard of the proposal at its close.
func (s *Service) enactLater(tx *database.Tx, proposal models.Proposal) error {
	switch err := s.enact(tx, &proposal); {
	case err != nil:
		return err
	case proposal.State == models.ProposalStale:
		return notifyAbout(tx, policies.Members(tx), "id", proposal, models.NoticeVoteStale)
	case proposal.EnactedAt != nil:
		return notifyAbout(tx, policies.Members(tx), "id", proposal, models.NoticeVoteEnacted)
	}
	return nil
}

// saveAndNotifyVoters tells the whole electorate alike: a notice to only those who have not voted would record who has.
func saveAndNotifyVoters(tx *database.Tx, proposal models.Proposal, kind models.NoticeKind) error {
	if err := tx.Save(&proposal).Error; err != nil {
		return err
	}
	return notifyAbout(tx, votersOf(tx, proposal.ID), "member_id", proposal, kind)
}

func notifyAbout(tx *database.Tx, people *gorm.DB, column string, about models.Proposal, kind models.NoticeKind) error {
	ids, err := database.Column[models.ID](people, column)
	if err != nil {
		return err
	}
	return notify.Send(tx, kind, models.ProposalPath(about.ID), ids...)
}
