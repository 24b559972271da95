package motions

import (
	"time"

	"auditorium/governance/members"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// ElectModerators fills the seats that are empty, or soon will be.
type ElectModerators struct{ Policy *policies.Policy }

// Form asks whether the proposer stands.
func (ElectModerators) Form(motion *models.Motion) proposals.Form {
	return proposals.Form{Fields: []proposals.Field{proposals.Checkbox("stand", &motion.Stand)}}
}

// Validate freezes the number of seats.
func (k ElectModerators) Validate(tx *database.Tx, actor models.Actor, motion models.Motion, proposal *models.Proposal) error {
	rules, err := k.Policy.Current(tx)
	if err != nil {
		return err
	}
	staying, err := database.Count(policies.Moderators(tx).Where("moderator_until > ?", tx.Now.Add(reelectionWindow(rules.Moderation))))
	if err != nil {
		return err
	}
	if proposal.Election.Seats = rules.Moderation.Seats - staying; proposal.Election.Seats < 1 {
		return models.Conflict(models.Msg("motion.error.seats_taken"))
	}
	if !motion.Stand {
		return nil
	}
	electorate, err := policies.Electorate(tx)
	if err != nil {
		return err
	}
	proposal.Election.Candidates, err = database.Column[models.ID](electorate.Where("id = ?", actor.ID), "id")
	if err == nil && len(proposal.Election.Candidates) == 0 {
		return models.Invalid("stand", models.Msg("motion.error.too_new_to_stand"))
	}
	return err
}

// reelectionWindow is how long before the end of a term its seat can be filled again.
func reelectionWindow(terms charter.Moderation) time.Duration {
	return min(terms.Term/4, 30*charter.Day).Std()
}

// Describe implements proposals.Kind.
func (ElectModerators) Describe(proposal models.Proposal, _ proposals.Names) models.Message {
	return models.Msg("motion.elect").Count(proposal.Election.Seats)
}

// Enact seats those of the winners who are still members.
func (k ElectModerators) Enact(tx *database.Tx, proposal models.Proposal) error {
	rules, err := k.Policy.Current(tx)
	if err != nil {
		return err
	}
	winners, err := database.Column[models.ID](policies.Members(tx).Where("id IN ?", proposal.Election.Elected), "id")
	if err != nil {
		return err
	}
	if len(winners) == 0 {
		return proposals.ErrStale
	}
	byLot, err := proposals.SeatedByLot(tx, proposal)
	if err != nil {
		return err
	}
	return members.Seat(tx, rules.Moderation, winners, byLot, proposal.ID)
}
