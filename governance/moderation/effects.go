package moderation

import (
	"slices"

	"auditorium/governance/members"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

// applyActs makes what an act concerns agree with all the acts on it, so that undoing one leaves the others in force.
func (s *Service) applyActs(tx *database.Tx, act models.ModerationAct) error {
	switch act.Kind {
	case models.ActMerge:
		return s.applyToMerge(tx, act)
	case models.ActSuspend, models.ActPauseAnonymity:
		return applyToMember(tx, act)
	default:
		return s.applyToContent(tx, act.TargetRef)
	}
}

func applyToMember(tx *database.Tx, act models.ModerationAct) error {
	count, err := database.Count(inForce(tx, act.Kind).Where("member_id = ?", act.MemberID))
	if err != nil {
		return err
	}
	if act.Kind == models.ActSuspend {
		return members.SetSuspended(tx, act.MemberID, count > 0)
	}
	return members.SetAnonymousBars(tx, act.MemberID, count)
}

func (s *Service) applyToContent(tx *database.Tx, target models.TargetRef) error {
	targets, err := s.Kinds.WithTwins(tx, target)
	if err != nil {
		return err
	}
	ids := lists.Map(targets, func(t models.TargetRef) models.ID { return t.TargetID })
	acts, err := database.All[models.ModerationAct](tx.Where("target_id IN ?", ids))
	if err != nil {
		return err
	}
	for _, t := range targets {
		if err := s.Kinds.Named(t.TargetKind).SetState(tx, t.TargetID, strictestState(acts)); err != nil {
			return err
		}
	}
	return s.Jobs.PublicChanged(tx, models.PublicChange{})
}

// strictestState is the strictest state that any of the acts calls for.
func strictestState(acts []models.ModerationAct) models.ModerationState {
	has := func(kind models.ActKind, state models.ActState) bool {
		return slices.ContainsFunc(acts, func(act models.ModerationAct) bool { return act.Kind == kind && act.State == state })
	}
	switch {
	case has(models.ActQuarantine, models.ActPurged):
		return models.ModerationPurged
	case has(models.ActQuarantine, models.ActInForce):
		return models.ModerationQuarantined
	case has(models.ActHide, models.ActInForce):
		return models.ModerationHidden
	}
	return models.ModerationVisible
}
