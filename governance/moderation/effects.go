package moderation

import (
	"slices"

	"auditorium/internal/database"
	"auditorium/models"
)

// settle makes what an act concerns agree with all the acts on it, so that undoing one leaves the others in force.
func (s *Service) settle(tx *database.Tx, act models.ModerationAct) error {
	switch act.Kind {
	case models.ActMerge:
		return s.settleMerge(tx, act)
	case models.ActSuspend, models.ActPauseAnonymity:
		return settleMember(tx, act)
	default:
		return s.settleContent(tx, act.TargetRef)
	}
}

func settleMember(tx *database.Tx, act models.ModerationAct) error {
	count, err := database.Count(inForce(tx, act.Kind).Where("member_id = ?", act.MemberID))
	if err != nil {
		return err
	}
	member := tx.Model(&models.Member{}).Where("id = ?", act.MemberID)
	if act.Kind == models.ActSuspend {
		return member.Update("suspended", count > 0).Error
	}
	return member.Update("anonymous_bars", count).Error
}

func (s *Service) settleContent(tx *database.Tx, target models.TargetRef) error {
	acts, err := database.All[models.ModerationAct](tx.Where("target_kind = ? AND target_id = ?", target.TargetKind, target.TargetID))
	if err != nil {
		return err
	}
	if err := tx.Table(sources()[target.TargetKind].table).Where("id = ?", target.TargetID).Update("moderation", stateUnder(acts)).Error; err != nil {
		return err
	}
	return s.Jobs.PublicChanged(tx, models.PublicChange{})
}

// stateUnder is the strictest state that any of the acts calls for.
func stateUnder(acts []models.ModerationAct) models.ModerationState {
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
