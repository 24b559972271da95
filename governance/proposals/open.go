package proposals

import (
	"context"
	"maps"
	"slices"
	"time"

	"gorm.io/gorm"

	"auditorium/governance/ledger"
	"auditorium/governance/tally"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Propose opens a vote.
func (s *Service) Propose(ctx context.Context, actor models.Actor, motion models.Motion) (Proposal, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Proposal, error) {
		rules, err := s.authorize(tx, actor, motion.Kind)
		if err != nil {
			return Proposal{}, err
		}
		proposal, err := s.Open(tx, rules, actor, motion)
		if err != nil {
			return Proposal{}, err
		}
		return s.view(tx, actor, proposal)
	})
}

func (s *Service) authorize(tx *database.Tx, actor models.Actor, kind models.ProposalKind) (*policies.Rules, error) {
	rules, err := s.Policy.Current(tx)
	if err != nil {
		return nil, err
	}
	return rules, rules.AuthorizeProposal(tx, actor, kind)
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
	electorate, err := freezeTerms(tx, rules, &proposal)
	if err != nil {
		return proposal, err
	}
	if err := tx.Create(&proposal).Error; err != nil {
		return proposal, err
	}
	if err := enrolVoters(tx, proposal, electorate); err != nil {
		return proposal, err
	}
	details, err := openingDetails(proposal)
	if err != nil {
		return proposal, err
	}
	return proposal, ledger.Append(tx, models.EntryProposalOpened, proposer.ID, proposal.ID, details)
}

// OpenUnlessUnderWay calls a vote in the community's name, unless the same question about the subject is still unsettled.
func (s *Service) OpenUnlessUnderWay(tx *database.Tx, subject models.ID, motion models.Motion) error {
	if asked, err := database.Exists(sameQuestion(tx, motion.Kind, subject)); err != nil || asked {
		return err
	}
	rules, err := s.Policy.Current(tx)
	if err != nil {
		return err
	}
	_, err = s.Open(tx, rules, models.Actor{}, motion)
	return err
}

// underWay selects the proposals that are open, or have passed and not yet taken effect.
func underWay(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.Proposal{}).Where("(state = ? OR (state = ? AND enacted_at IS NULL))", models.ProposalOpen, models.ProposalPassed)
}

// sameQuestion never finds an amendment, as it has no subject.
func sameQuestion(tx *database.Tx, kind models.ProposalKind, subject models.ID) *gorm.DB {
	same := underWay(tx).Where("kind = ?", kind)
	if kind == models.ElectModerators {
		return same
	}
	return same.Where("subject_id = ?", subject)
}

func refuseDuplicate(tx *database.Tx, proposal models.Proposal) error {
	found, err := database.Exists(sameQuestion(tx, proposal.Kind, proposal.SubjectID))
	if found {
		return models.Conflict(models.Msg("proposal.error.duplicate"))
	}
	return err
}

// freezeTerms fixes the proposal's rule, quorum and deadline, and returns its electorate.
func freezeTerms(tx *database.Tx, rules *policies.Rules, proposal *models.Proposal) ([]models.ID, error) {
	decisions := []charter.Decision{rules.Decisions[proposal.Kind]}
	if proposal.Kind == models.AcceptDescription && proposal.Matter.Publish {
		if !rules.AcceptsAndPublishes() {
			return nil, rules.Refusal(models.Msg("proposal.error.separately"))
		}
		decisions = append(decisions, rules.Decisions[models.PublishFinding])
	}
	e, err := electorateOf(tx, decisions[0].DecidedBy)
	proposal.DecidedBy, proposal.Electorate, proposal.Rule = e.deciders, len(e.members), decisions[0].Rule
	for _, decision := range decisions { // One vote on two things meets the terms of both.
		proposal.Quorum = max(proposal.Quorum, tally.Quorum(e.active, decision.Quorum))
		proposal.Duration, proposal.Delay = max(proposal.Duration, decision.Duration.Std()), max(proposal.Delay, decision.Delay.Std())
	}
	schedule(proposal, tx.Now)
	return e.members, err
}

// schedule starts a round of voting. The reminder comes a day before its end or, in a short one, with a quarter left.
func schedule(proposal *models.Proposal, now time.Time) {
	proposal.ClosesAt = now.Add(proposal.Duration)
	proposal.RemindAt = new(proposal.ClosesAt.Add(-min(proposal.Duration/4, charter.Day.Std())))
}

type electorate struct {
	deciders models.Deciders
	members  []models.ID
	// active is the number that the quorum follows.
	active int
}

// electorateOf includes those who are suspended. With no moderator, a matter for moderators returns to the members.
func electorateOf(tx *database.Tx, deciders models.Deciders) (electorate, error) {
	if deciders == models.DecidedByModerators {
		if moderators, err := database.Column[models.ID](policies.Moderators(tx), "id"); err != nil || len(moderators) > 0 {
			return electorate{deciders, moderators, len(moderators)}, err
		}
	}
	e := electorate{deciders: models.DecidedByMembers}
	query, err := policies.Electorate(tx)
	if err != nil {
		return e, err
	}
	if e.members, err = database.Column[models.ID](query, "id"); err != nil {
		return e, err
	}
	e.active, err = policies.Active(tx)
	return e, err
}

func enrolVoters(tx *database.Tx, proposal models.Proposal, electorate []models.ID) error {
	voters := lists.Map(electorate, func(member models.ID) models.Voter { return models.Voter{ProposalID: proposal.ID, MemberID: member} })
	if err := database.CreateAll(tx, voters); err != nil {
		return err
	}
	others := slices.DeleteFunc(electorate, func(member models.ID) bool { return member == proposal.ProposerID })
	return notify.Send(tx, models.NoticeVoteOpened, models.ProposalPath(proposal.ID), others...)
}
