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
	Reason   string `json:"reason" doc:"The person is told it."`
	Revision string `json:"revision,omitempty" doc:"The content's revision as you read it. The answer is 409 if it has changed."`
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
		if err := requireUnchanged(ruling.Revision, digestOf(found)); err != nil {
			return Act{}, err
		}
		act, err := s.draftAct(actor.ID, ruling, found)
		if err != nil {
			return Act{}, err
		}
		if err := s.actOn(tx, &act, found); err != nil {
			return Act{}, err
		}
		return s.view(tx, actor, act)
	})
}

// actOn puts an act in force, keeps the words that it is about, and answers the complaints about them.
func (s *Service) actOn(tx *database.Tx, act *models.ModerationAct, found content.Item) error {
	if err := s.putInForce(tx, act); err != nil {
		return err
	}
	if act.Kind != models.ActSuspend {
		if err := keep(tx, found); err != nil {
			return err
		}
	}
	complaints, err := database.All[models.Complaint](WaitingFor(tx, models.Actor{ID: act.ModeratorID}).Where("target_id = ?", found.TargetID))
	if err != nil {
		return err
	}
	for _, complaint := range complaints {
		if complaint.ActID = act.ID; act.Kind == models.ActSuspend {
			complaint.Grounds = "" // A suspension is about a person, and shows no words.
		}
		if err := answer(tx, complaint); err != nil {
			return err
		}
	}
	return s.forgetRevisions(tx)
}

// draftAct works out whom a ruling falls on, and how. It has no moderator, and no reason, when it is a jury's.
func (s *Service) draftAct(moderator models.ID, ruling Ruling, found content.Item) (models.ModerationAct, error) {
	var problems models.Problems
	kind := s.Kinds.Named(ruling.TargetKind)
	models.OneOf(&problems, "kind", ruling.Kind, powers(kind))
	act := models.ModerationAct{Kind: ruling.Kind, TargetRef: ruling.TargetRef, ModeratorID: moderator, MemberID: found.AuthorID, Anonymous: found.Anonymous}
	if moderator != "" {
		act.Reason = problems.Required("reason", ruling.Reason, models.MaxText)
	}
	switch {
	case act.Anonymous && moderator != "" && act.MemberID == moderator:
		// Their act would leave the complaints about it in the others' queue, which would show who wrote it.
		return act, models.Forbidden(models.Msg("moderation.error.own_case"))
	case act.Kind != models.ActSuspend:
	case act.Anonymous:
		act.Kind = models.ActPauseAnonymity
	case act.MemberID == "":
		problems.Add("kind", models.Msg("moderation.error.no_author"))
	case act.MemberID == moderator:
		problems.Add("kind", models.Msg("moderation.error.yourself"))
	default:
		act.TargetRef = models.TargetRef{TargetKind: models.TargetMember, TargetID: act.MemberID}
	}
	onContent := act.Kind == models.ActHide || act.Kind == models.ActQuarantine
	act.Common, act.Grounds = onContent && (found.Common || kind.Moderation.Authorless), grounds(act, found)
	return act, problems.Err()
}

// putInForce puts a new act in force, and on the ledger.
func (s *Service) putInForce(tx *database.Tx, act *models.ModerationAct) error {
	if err := refuseRepeat(tx, *act); err != nil {
		return err
	}
	act.ID, act.Salt, act.State = models.NewID(), rand.Text(), models.ActInForce
	if err := tx.Create(act).Error; err != nil {
		return err
	}
	if err := s.applyActs(tx, *act); err != nil {
		return err
	}
	if err := notifyOfAct(tx, *act); err != nil {
		return err
	}
	reason := sha256.Sum256([]byte(act.Salt + act.Reason))
	return recordAct(tx, "moderation."+models.EntryKind(act.Kind), act.ModeratorID, *act, ledger.Details{"reason": hex.EncodeToString(reason[:])})
}

func notifyOfAct(tx *database.Tx, act models.ModerationAct) error {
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
	return s.LiftAsShown(ctx, actor, id, "")
}

// LiftAsShown is Lift, unless the words that it would bring back are no longer those with the digest Content.Current.
func (s *Service) LiftAsShown(ctx context.Context, actor models.Actor, id models.ID, shown string) (Act, error) {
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
		now, err := database.Only(s.inQuestion(tx, []subject{{TargetRef: act.TargetRef}}))
		if err := cmp.Or(err, requireUnchanged(shown, now.Current)); err != nil {
			return Act{}, err
		}
		if err := s.endByModerator(tx, &act, models.ActLifted); err != nil {
			return Act{}, err
		}
		if err := notify.Send(tx, models.NoticeActLifted, models.ActPath(id), act.MemberID); err != nil {
			return Act{}, err
		}
		if err := recordAct(tx, models.EntryActLifted, actor.ID, act, ledger.Details{}); err != nil {
			return Act{}, err
		}
		return s.view(tx, actor, act)
	})
}

func mayLift(actor models.Actor, act models.ModerationAct) bool {
	return actor.IsModerator() && act.State == models.ActInForce && (act.MemberID != actor.ID || act.ModeratorID == actor.ID)
}

// endByModerator ends an act by a moderator's decision, which leaves a jury nothing to decide.
func (s *Service) endByModerator(tx *database.Tx, act *models.ModerationAct, state models.ActState) error {
	if err := s.endAct(tx, act, state); err != nil {
		return err
	}
	return models.IfNotFound(dismissJury(tx, act.ID, models.AppealMoot), nil)
}

func (s *Service) endAct(tx *database.Tx, act *models.ModerationAct, state models.ActState) error {
	act.State = state
	if err := tx.Save(act).Error; err != nil {
		return err
	}
	if err := tx.Model(&models.Complaint{}).Where("act_id = ?", act.ID).Update("grounds", "").Error; err != nil {
		return err
	}
	if err := s.forgetRevisions(tx); err != nil {
		return err
	}
	return s.applyActs(tx, *act)
}

// recordAct writes to the ledger. Its subject is the act's target, which for anonymous content says nothing of the author.
func recordAct(tx *database.Tx, kind models.EntryKind, by models.ID, act models.ModerationAct, details ledger.Details) error {
	details["act"], details["target"] = string(act.ID), string(act.TargetKind)
	return ledger.Append(tx, kind, by, act.TargetID, details)
}

func inForce(tx *database.Tx, kind models.ActKind) *gorm.DB {
	return tx.Model(&models.ModerationAct{}).Where("kind = ? AND state = ?", kind, models.ActInForce)
}
