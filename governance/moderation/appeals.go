package moderation

import (
	"cmp"
	"context"
	"errors"
	"time"

	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
)

const appealTime = 7 * 24 * time.Hour

// Plea is an appellant's case.
type Plea struct {
	Statement string `json:"statement" doc:"Read by the jury and the moderators, with no name on it."`
}

// Judgement is a juror's answer.
type Judgement struct {
	Verdict models.Verdict `json:"verdict" doc:"uphold or overturn."`
	// Shown is the digest of the case as a page showed it, which must not have changed since.
	Shown string `json:"-"`
}

// Appeal puts an act before a jury. It is a right, so neither a suspension nor the charter stands in its way.
func (s *Service) Appeal(ctx context.Context, actor models.Actor, id models.ID, plea Plea) (Act, error) {
	return s.changeAct(ctx, actor, id, func(tx *database.Tx, act *models.ModerationAct) error {
		if !mayAppeal(actor, *act) {
			return models.Forbidden(models.Msg("moderation.error.not_yours"))
		}
		var problems models.Problems
		appeal := models.Appeal{
			ActID: id, AppellantID: actor.ID, State: models.AppealPending, ClosesAt: tx.Now.Add(appealTime),
			Statement: problems.Required("statement", plea.Statement, models.MaxText),
		}
		if err := problems.Err(); err != nil {
			return err
		}
		if earlier, err := viewAppeals(tx, actor, []models.ID{id}); err != nil {
			return err
		} else if !allowsNewAppeal(earlier[id], actor, *act) {
			return models.Conflict(models.Msg("moderation.error.appealed"))
		}
		if err := appealJury(tx, id).Delete(&models.Juror{}).Error; err != nil {
			return err
		}
		if err := tx.Where("act_id = ?", id).Delete(&models.Appeal{}).Error; err != nil {
			return err
		}
		if err := tx.Create(&appeal).Error; err != nil {
			return err
		}
		if err := recordAppeal(tx, *act, models.AppealPending); err != nil {
			return err
		}
		return s.seatJury(tx, act, actor.ID)
	})
}

func mayAppeal(actor models.Actor, act models.ModerationAct) bool {
	concerned := act.MemberID == actor.ID || actor.IsMember() && act.Common && act.ModeratorID != actor.ID
	return concerned && act.State == models.ActInForce
}

// allowsNewAppeal reports whether the actor can appeal in spite of an earlier appeal, if there is one.
// Nobody else can use up the appeal of the person whom an act falls on.
func allowsNewAppeal(earlier *Appeal, actor models.Actor, act models.ModerationAct) bool {
	return earlier == nil || act.MemberID == actor.ID && !earlier.Mine
}

// Judge records a juror's verdict, which they can change until a majority of the jury agrees.
func (s *Service) Judge(ctx context.Context, actor models.Actor, id models.ID, judgement Judgement) (Act, error) {
	return s.changeAct(ctx, actor, id, func(tx *database.Tx, act *models.ModerationAct) error {
		var problems models.Problems
		if models.OneOf(&problems, "verdict", judgement.Verdict, models.Verdicts()); problems.Err() != nil {
			return problems.Err()
		}
		now, err := s.view(tx, actor, *act)
		if err := cmp.Or(err, requireUnchanged(judgement.Shown, now.Shown())); err != nil {
			return err
		}
		seat := appealJury(tx, id).Where("member_id = ? AND act_id IN (?)", actor.ID, pendingAppeals(tx).Select("act_id").Where("closes_at > ?", tx.Now))
		if err := database.Affected(seat.Update("verdict", judgement.Verdict)); err != nil {
			return models.IfNotFound(err, models.Forbidden(models.Msg("moderation.error.not_juror")))
		}
		verdicts, err := database.Column[models.Verdict](appealJury(tx, id), "verdict")
		if outcome := decide(verdicts); err == nil && outcome != models.AppealPending {
			return s.endAppeal(tx, act, outcome)
		}
		return err
	})
}

// CloseAppeals ends those whose time is up.
func (s *Service) CloseAppeals(ctx context.Context) error {
	reading := s.DB.Read(ctx)
	due, err := database.Column[models.ID](pendingAppeals(reading).Where("closes_at <= ?", reading.Now), "act_id")
	for _, id := range due {
		err = errors.Join(err, s.DB.Write(ctx, func(tx *database.Tx) error {
			act, err := database.One[models.ModerationAct](tx.Where("id = ? AND id IN (?)", id, pendingAppeals(tx).Select("act_id")))
			if err != nil {
				return models.IfNotFound(err, nil) // Another process came first.
			}
			return s.endAppeal(tx, &act, models.AppealUndecided)
		}))
	}
	return err
}

// endAppeal ends an appeal. Without a verdict an act is reversed, unless it keeps something illegal out of sight.
func (s *Service) endAppeal(tx *database.Tx, act *models.ModerationAct, outcome models.AppealState) error {
	if err := dismissJury(tx, act.ID, outcome); err != nil {
		return err
	}
	if outcome == models.AppealOverturned || outcome == models.AppealUndecided && act.Kind != models.ActQuarantine {
		if err := s.endAct(tx, act, models.ActOverturned); err != nil {
			return err
		}
	}
	appeal, err := database.One[models.Appeal](tx.Where("act_id = ?", act.ID))
	if err != nil {
		return err
	}
	if err := notify.Send(tx, models.NoticeAppealEnded, models.ActPath(act.ID), appeal.AppellantID, act.ModeratorID); err != nil {
		return err
	}
	return recordAppeal(tx, *act, outcome)
}

// recordAppeal names no actor: the appellant may be an anonymous author, and jurors are never named.
func recordAppeal(tx *database.Tx, act models.ModerationAct, state models.AppealState) error {
	return recordAct(tx, "appeal."+models.EntryKind(state), "", act, ledger.Details{"state": string(act.State)})
}

// changeAct runs a step on an act that is in force and that the actor can see, and answers with the act as it then stands.
func (s *Service) changeAct(
	ctx context.Context, actor models.Actor, id models.ID, step func(*database.Tx, *models.ModerationAct) error,
) (Act, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return Act{}, err
	}
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Act, error) {
		act, err := findInForce(tx, actor, id)
		if err != nil {
			return Act{}, err
		}
		if err := step(tx, &act); err != nil {
			return Act{}, err
		}
		return s.view(tx, actor, act)
	})
}
