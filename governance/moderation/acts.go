package moderation

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"

	"gorm.io/gorm"

	"auditorium/governance/ledger"
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
)

// Ruling is an act as a moderator asks for it.
type Ruling struct {
	Kind models.ActKind `json:"kind" doc:"hide, quarantine or suspend. Suspending through anonymous content only pauses its author's anonymous posting."`
	models.TargetRef
	Reason string `json:"reason" doc:"The person is told it."`
}

// powers lists what a moderator can do about a kind of target.
func powers(kind content.Kind) []models.ActKind {
	switch {
	case kind.Name == models.TargetMember:
		return []models.ActKind{models.ActSuspend}
	case kind.Moderation.Authorless:
		return []models.ActKind{models.ActHide, models.ActQuarantine}
	}
	return []models.ActKind{models.ActHide, models.ActQuarantine, models.ActSuspend}
}

// Act carries out a ruling at once, tells the person why, and answers the complaints about its target.
func (s *Service) Act(ctx context.Context, actor models.Actor, ruling Ruling) (Act, error) {
	if err := policies.RequireModerator(actor); err != nil {
		return Act{}, err
	}
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Act, error) {
		found, err := s.find(tx, actor, ruling.TargetRef)
		if err != nil {
			return Act{}, err
		}
		act, err := aim(actor, ruling, s.Kinds.Named(ruling.TargetKind), found)
		if err != nil {
			return Act{}, err
		}
		if err := s.enter(tx, &act); err != nil {
			return Act{}, err
		}
		complaints, err := database.All[models.Complaint](waitingAbout(tx, ruling.TargetRef))
		if err != nil {
			return Act{}, err
		}
		// They follow the act, so that those who complained about a post stay off the jury on its author's suspension.
		for i := range complaints {
			complaints[i].TargetRef = act.TargetRef
		}
		if err := answer(tx, complaints...); err != nil {
			return Act{}, err
		}
		return s.view(tx, actor, act)
	})
}

// aim works out whom a ruling falls on, and how.
func aim(moderator models.Actor, ruling Ruling, kind content.Kind, found content.Item) (models.ModerationAct, error) {
	var problems models.Problems
	models.OneOf(&problems, "kind", ruling.Kind, powers(kind))
	act := models.ModerationAct{
		Kind: ruling.Kind, TargetRef: ruling.TargetRef, ModeratorID: moderator.ID, MemberID: found.AuthorID, Anonymous: found.Anonymous,
		Reason: problems.Required("reason", ruling.Reason, models.MaxText),
	}
	switch {
	case act.Kind != models.ActSuspend:
	case act.Anonymous:
		act.Kind = models.ActPauseAnonymity
	case act.MemberID == "":
		problems.Add("kind", models.Msg("moderation.error.no_author"))
	case act.MemberID == moderator.ID:
		problems.Add("kind", models.Msg("moderation.error.yourself"))
	default:
		act.TargetRef = models.TargetRef{TargetKind: models.TargetMember, TargetID: act.MemberID}
	}
	onContent := act.Kind == models.ActHide || act.Kind == models.ActQuarantine
	act.Common = onContent && (found.Common || kind.Moderation.Authorless)
	var err error
	act.Grounds, err = grounds(act, found)
	return act, cmp.Or(problems.Err(), err)
}

// enter puts a new act in force, and on the ledger.
func (s *Service) enter(tx *database.Tx, act *models.ModerationAct) error {
	if err := refuseRepeat(tx, *act); err != nil {
		return err
	}
	act.ID, act.Salt, act.State = models.NewID(), rand.Text(), models.ActInForce
	if err := tx.Create(act).Error; err != nil {
		return err
	}
	if err := s.settle(tx, *act); err != nil {
		return err
	}
	if err := announce(tx, *act); err != nil {
		return err
	}
	reason := sha256.Sum256([]byte(act.Salt + act.Reason))
	return note(tx, "moderation."+models.EntryKind(act.Kind), act.ModeratorID, *act, ledger.Details{"reason": hex.EncodeToString(reason[:])})
}

func announce(tx *database.Tx, act models.ModerationAct) error {
	if err := notify.Send(tx, models.NoticeActMade, models.ActPath(act.ID), act.MemberID); err != nil || act.Kind != models.ActQuarantine {
		return err
	}
	others, err := database.Column[models.ID](policies.Moderators(tx).Where("id <> ?", act.ModeratorID), "id")
	if err != nil {
		return err
	}
	return notify.Send(tx, models.NoticePurgeWanted, models.ActPath(act.ID), others...)
}

// Lift undoes an act. Any moderator can, but the one on whom it falls.
func (s *Service) Lift(ctx context.Context, actor models.Actor, id models.ID) (Act, error) {
	if err := policies.RequireModerator(actor); err != nil {
		return Act{}, err
	}
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Act, error) {
		act, err := findInForce(tx, actor, id)
		if err != nil {
			return Act{}, err
		}
		if !mayLift(actor, act) {
			return Act{}, models.Forbidden(models.Msg("moderation.error.own_case"))
		}
		if err := s.supersede(tx, &act, models.ActLifted); err != nil {
			return Act{}, err
		}
		if err := notify.Send(tx, models.NoticeActLifted, models.ActPath(id), act.MemberID); err != nil {
			return Act{}, err
		}
		if err := note(tx, models.EntryActLifted, actor.ID, act, ledger.Details{}); err != nil {
			return Act{}, err
		}
		return s.view(tx, actor, act)
	})
}

func mayLift(actor models.Actor, act models.ModerationAct) bool {
	return actor.IsModerator() && act.State == models.ActInForce && (act.MemberID != actor.ID || act.ModeratorID == actor.ID)
}

// supersede ends an act by a moderator's decision, which leaves a jury nothing to decide.
func (s *Service) supersede(tx *database.Tx, act *models.ModerationAct, state models.ActState) error {
	if err := s.end(tx, act, state); err != nil {
		return err
	}
	return models.IfNotFound(dismissJury(tx, act.ID, models.AppealMoot), nil)
}

func (s *Service) end(tx *database.Tx, act *models.ModerationAct, state models.ActState) error {
	act.State = state
	if err := tx.Save(act).Error; err != nil {
		return err
	}
	return s.settle(tx, *act)
}

// note writes to the ledger. Its subject is the act's target, which for anonymous content says nothing of the author.
func note(tx *database.Tx, kind models.EntryKind, by models.ID, act models.ModerationAct, details ledger.Details) error {
	details["act"], details["target"] = string(act.ID), string(act.TargetKind)
	return ledger.Append(tx, kind, by, act.TargetID, details)
}

func inForce(tx *database.Tx, kind models.ActKind) *gorm.DB {
	return tx.Model(&models.ModerationAct{}).Where("kind = ? AND state = ?", kind, models.ActInForce)
}
