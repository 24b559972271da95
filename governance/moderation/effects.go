package moderation

import (
	"slices"

	"auditorium/internal/database"
	"auditorium/internal/lists"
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
	targets, err := withTwin(tx, target)
	if err != nil {
		return err
	}
	ids := lists.Map(targets, func(t models.TargetRef) models.ID { return t.TargetID })
	acts, err := database.All[models.ModerationAct](tx.Where("target_id IN ?", ids))
	if err != nil {
		return err
	}
	for _, t := range targets {
		if err := tx.Table(sources()[t.TargetKind].table).Where("id = ?", t.TargetID).Update("moderation", stateUnder(acts)).Error; err != nil {
			return err
		}
	}
	if err := s.tellRecipient(tx, target); err != nil {
		return err
	}
	return s.Jobs.PublicChanged(tx, models.PublicChange{})
}

// withTwin adds what shows the same words: an outside reply and the response that it was recognised as are moderated as one.
func withTwin(tx *database.Tx, target models.TargetRef) ([]models.TargetRef, error) {
	if target.TargetKind != models.TargetReply && target.TargetKind != models.TargetResponse {
		return []models.TargetRef{target}, nil
	}
	pair, err := database.One[struct{ Reply, Response models.ID }](tx.Table("outside_replies o").Select("o.id AS reply, r.id AS response").
		Joins("JOIN responses r ON r.remote_iri = o.iri").Where("o.id = ? OR r.id = ?", target.TargetID, target.TargetID))
	if err != nil {
		return []models.TargetRef{target}, models.IfNotFound(err, nil)
	}
	return []models.TargetRef{{TargetKind: models.TargetReply, TargetID: pair.Reply}, {TargetKind: models.TargetResponse, TargetID: pair.Response}}, nil
}

// tellRecipient has another community drop a response that was sent to it from here, and has now been taken out of view.
func (s *Service) tellRecipient(tx *database.Tx, target models.TargetRef) error {
	sent, err := database.Exists(tx.Model(&models.Response{}).Where("id = ? AND moderation <> ?", target.TargetID, models.ModerationVisible).
		Where("finding_id IN (SELECT id FROM findings WHERE remote_iri <> '')"))
	if !sent {
		return err
	}
	return s.Jobs.Enqueue(tx, models.FederateResponse{Response: target.TargetID})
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
