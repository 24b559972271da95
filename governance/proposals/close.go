package proposals

import (
	"cmp"
	"crypto/rand"
	"errors"

	"auditorium/governance/ledger"
	"auditorium/governance/tally"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

func (s *Service) close(tx *database.Tx, proposal models.Proposal) error {
	voters, err := database.All[models.Voter](votersOf(tx, proposal.ID).Where("choice <> ''"))
	if err != nil {
		return err
	}
	// Written afresh in receipt order, so that not even their place on disk tells who voted when.
	ballots := inReceiptOrder(lists.Map(voters, ballotOf))
	if err := database.CreateAll(tx, ballots); err != nil {
		return err
	}
	if proposal.Kind == models.ElectModerators {
		// A candidate who has left the community must not win a seat that another could fill.
		remaining := policies.Members(tx).Where("id IN ?", proposal.Election.Candidates).Order("id")
		if proposal.Election.Candidates, err = database.Column[models.ID](remaining, "id"); err != nil {
			return err
		}
		proposal.Election.Seed = rand.Text()
	}
	result := tally.Close(proposal, ballots)
	proposal.Totals, proposal.State, proposal.Election.Elected, proposal.ClosedAt = result.Totals, result.State, result.Elected, &tx.Now
	if proposal.State == models.ProposalPassed {
		proposal.EffectiveAt = new(tx.Now.Add(proposal.Delay))
		if proposal.Yes == proposal.Electorate {
			proposal.EffectiveAt = &tx.Now
		}
	}
	if err := notifyAbout(tx, votersOf(tx, proposal.ID), "member_id", proposal, models.NoticeVoteResult); err != nil {
		return err
	}
	if err := unlinkVoters(tx, proposal); err != nil {
		return err
	}
	if err := s.reannounceFinding(tx, proposal); err != nil {
		return err
	}
	err = ledger.Append(tx, models.EntryProposalClosed, "", proposal.ID, closingDetails(proposal.Election, result, ballots))
	if err != nil || proposal.EffectiveAt == nil || proposal.EffectiveAt.After(tx.Now) {
		return err
	}
	return s.enact(tx, &proposal)
}

// enact leaves a proposal that must wait as it is, for Advance to come back to.
func (s *Service) enact(tx *database.Tx, proposal *models.Proposal) error {
	if waits, err := s.waits(tx, *proposal); err != nil || waits {
		return err
	}
	entry := models.EntryProposalEnacted
	switch err := s.enactUnlessBlocked(tx, *proposal); {
	case errors.Is(err, ErrStale):
		entry, proposal.State = models.EntryProposalStale, models.ProposalStale
		if err := s.reannounceFinding(tx, *proposal); err != nil {
			return err
		}
	case err != nil:
		return err
	default:
		proposal.EnactedAt = &tx.Now
	}
	// Only these columns, as enacting may itself have changed others.
	if err := tx.Select("state", "enacted_at").Updates(proposal).Error; err != nil {
		return err
	}
	return ledger.Append(tx, entry, "", proposal.ID, nil)
}

func (s *Service) enactUnlessBlocked(tx *database.Tx, proposal models.Proposal) error {
	if blocked, err := s.blocked(tx, proposal); err != nil || blocked {
		return cmp.Or(err, ErrStale)
	}
	return s.Kinds[proposal.Kind].Enact(tx, proposal)
}

func (s *Service) blocked(tx *database.Tx, proposal models.Proposal) (bool, error) {
	if kind, blockable := s.Kinds[proposal.Kind].(Blockable); blockable {
		return kind.Blocked(tx, proposal)
	}
	return false, nil
}

// reannounceFinding has a finding announced again when a vote on its version is decided, as it carries those results, won or lost.
func (s *Service) reannounceFinding(tx *database.Tx, proposal models.Proposal) error {
	finding, err := database.One[models.Finding](policies.Findings(tx).Where("findings.version_id = ?", proposal.Matter.Version))
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	return s.Jobs.PublicChanged(tx, models.PublicChange{Description: finding.DescriptionID})
}

// unlinkVoters saves a proposal that has ended, and destroys every link between its ballots and its members.
func unlinkVoters(tx *database.Tx, proposal models.Proposal) error {
	proposal.RemindAt, proposal.Election.Announced = nil, nil
	if err := tx.Save(&proposal).Error; err != nil {
		return err
	}
	return votersOf(tx, proposal.ID).Delete(&models.Voter{}).Error
}
