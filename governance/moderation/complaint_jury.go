package moderation

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"gorm.io/gorm"

	"auditorium/governance/ledger"
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

const (
	// moderatorsTime is how long a complaint waits for a moderator when a jury at once would give something away, or is asked from afar.
	moderatorsTime = 7 * 24 * time.Hour
	// juryRespite keeps one person from complaining again and again until a jury agrees.
	juryRespite = 30 * 24 * time.Hour
)

// ComplaintJudgement is a juror's answer to a complaint.
type ComplaintJudgement struct {
	Verdict models.Verdict `json:"verdict" doc:"uphold or dismiss."`
	// Shown is the digest of the case as a page showed it, which must not have changed since.
	Shown string `json:"-"`
}

// sittingModerators leaves out those who are suspended, and so cannot act.
func sittingModerators(tx *database.Tx) *gorm.DB {
	return policies.Moderators(tx).Where("NOT members.suspended")
}

// needingJury selects the complaints that no moderator can hear.
//
// A jury for anonymous words that came only when the one moderator wrote them would show that they did. So such a complaint
// stays out of its author's queue, and gets its jury as any other about anonymous words does: once it has waited too long.
func needingJury(tx *database.Tx) *gorm.DB {
	hearer := sittingModerators(tx).Select("1").Where("(complaints.anonymous OR members.id <> COALESCE(complaints.member_id, ''))")
	overdue := tx.Now.Add(-moderatorsTime)
	return unanswered(tx).
		Where("((NOT EXISTS (?) AND (origin = '' OR created_at <= ?)) OR (anonymous AND created_at <= ?))", hearer, overdue, overdue).
		Where(`NOT EXISTS (SELECT 1 FROM complaints heard WHERE heard.target_id = complaints.target_id AND heard.jury_until > ?
			AND heard.origin = complaints.origin AND COALESCE(heard.complainant_id, '') = COALESCE(complaints.complainant_id, ''))`, tx.Now.Add(-juryRespite))
}

// CallJuries is the sweep that sends home the juries whose time is up, and draws those that are needed.
func (s *Service) CallJuries(ctx context.Context) error {
	expired := func(tx *database.Tx) *gorm.DB {
		return tx.Model(&models.ComplaintJuror{}).Where("complaint_id IN (SELECT id FROM complaints WHERE NOT answered AND jury_until <= ?)", tx.Now)
	}
	found, err := database.Exists(expired(s.DB.Read(ctx)))
	if found {
		err = s.DB.Write(ctx, func(tx *database.Tx) error { return expired(tx).Delete(&models.ComplaintJuror{}).Error })
	}
	if err != nil {
		return err
	}
	due, err := database.Column[models.ID](needingJury(s.DB.Read(ctx)), "id")
	for _, id := range due {
		err = errors.Join(err, s.DB.Write(ctx, func(tx *database.Tx) error { return s.callJuryIfDue(tx, id) }))
	}
	return err
}

// callJuryIfDue leaves a complaint waiting when everyone is involved in it.
func (s *Service) callJuryIfDue(tx *database.Tx, id models.ID) error {
	complaint, err := database.One[models.Complaint](needingJury(tx).Where("id = ?", id))
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	found, err := s.load(tx, complaint.TargetRef)
	if err != nil {
		return err
	}
	if len(found) == 0 {
		return s.answerWithoutAct(tx, complaint, models.ComplaintMoot)
	}
	drawn, err := s.drawJury(tx, complaint.TargetID, complaint.MemberID)
	if err != nil || len(drawn) == 0 {
		return err
	}
	if err := tx.Model(&complaint).Update("jury_until", tx.Now.Add(appealTime)).Error; err != nil {
		return err
	}
	seats := lists.Map(drawn, func(member models.ID) models.ComplaintJuror {
		return models.ComplaintJuror{ComplaintID: id, MemberID: member}
	})
	if err := database.CreateAll(tx, seats); err != nil {
		return err
	}
	return notifyJurors(tx, drawn)
}

// JudgeComplaint records a juror's verdict, which they can change until a majority of the jury agrees.
func (s *Service) JudgeComplaint(ctx context.Context, actor models.Actor, id models.ID, judgement ComplaintJudgement) error {
	if err := policies.RequireAccount(actor); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		complaint, err := database.One[models.Complaint](tx.Where("id = ? AND id IN (?)", id, seatsOf(tx, actor).Select("complaint_id")))
		if err != nil {
			return err
		}
		var problems models.Problems
		if models.OneOf(&problems, "verdict", judgement.Verdict, models.ComplaintVerdicts()); problems.Err() != nil {
			return problems.Err()
		}
		now, err := s.readComplaint(tx, actor, id)
		if err := cmp.Or(err, requireUnchanged(judgement.Shown, now.Shown)); err != nil {
			return err
		}
		if err := complaintJury(tx, id).Where("member_id = ?", actor.ID).Update("verdict", judgement.Verdict).Error; err != nil {
			return err
		}
		verdicts, err := database.Column[models.Verdict](complaintJury(tx, id), "verdict")
		switch outcome := decide(verdicts); {
		case err != nil || outcome == models.AppealPending:
			return err
		case outcome == models.AppealUpheld:
			return s.uphold(tx, complaint)
		}
		return s.dismiss(tx, "", complaint)
	})
}

// uphold hides content, or suspends a person. Only the members can unseat a moderator, so there it asks them.
func (s *Service) uphold(tx *database.Tx, complaint models.Complaint) error {
	items, err := s.load(tx, complaint.TargetRef)
	if err != nil {
		return err
	}
	found, present := items[complaint.TargetRef]
	if !present {
		return s.answerWithoutAct(tx, complaint, models.ComplaintMoot)
	}
	ruling := Ruling{Kind: models.ActHide, TargetRef: complaint.TargetRef}
	if complaint.TargetKind == models.TargetMember {
		moderators, err := database.Column[models.ID](policies.Moderators(tx), "id")
		if err != nil {
			return err
		}
		if ruling.Kind = models.ActSuspend; slices.Contains(moderators, found.TargetID) {
			return s.referToMembers(tx, complaint, found)
		}
	}
	act, err := s.draftAct("", ruling, found)
	if err != nil {
		return err
	}
	if err := refuseRepeat(tx, act); models.IsKind(err, models.KindConflict) {
		return s.answerWithoutAct(tx, complaint, models.ComplaintAnswered) // It is in force already, or an appeal has reversed it.
	}
	return s.actOn(tx, &act, found)
}

// referToMembers opens a vote on recalling the moderator, unless one is under way.
func (s *Service) referToMembers(tx *database.Tx, complaint models.Complaint, moderator content.Item) error {
	if err := s.answerWithoutAct(tx, complaint, models.ComplaintRecall); err != nil {
		return err
	}
	if err := ledger.Append(tx, models.EntryRecallReferred, "", moderator.TargetID, nil); err != nil {
		return err
	}
	return s.Proposals.OpenUnlessUnderWay(tx, moderator.TargetID, models.Motion{
		Kind: models.RecallModerator, Member: moderator.TargetID, Reason: i18n.English().Print(models.Msg("complaint.recall_reason")),
	})
}

// ComplaintVerdictsOwed selects the seats on complaints' juries from which the actor has yet to speak.
func ComplaintVerdictsOwed(tx *database.Tx, actor models.Actor) *gorm.DB {
	return seatsOf(tx, actor).Where("verdict = ''")
}

// seatsOf takes a jury's deadline as exact, whether or not the sweep has come to it.
func seatsOf(tx *database.Tx, actor models.Actor) *gorm.DB {
	return policies.ForMembers(tx.Model(&models.ComplaintJuror{}), actor).Where("complaint_jurors.member_id = ?", actor.ID).
		Where("EXISTS (SELECT 1 FROM complaints c WHERE c.id = complaint_id AND c.jury_until > ?)", tx.Now)
}

func complaintJury(tx *database.Tx, complaint models.ID) *gorm.DB {
	return tx.Model(&models.ComplaintJuror{}).Where("complaint_id = ?", complaint)
}
