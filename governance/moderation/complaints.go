package moderation

import (
	"cmp"
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/governance/ledger"
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
)

// complaintsPerDay bounds what one person, or one server, can add to the queue.
const complaintsPerDay = 20

// Grievance is a complaint as someone makes it.
type Grievance struct {
	models.TargetRef
	Reason   string `json:"reason"`
	Revision string `json:"revision,omitempty" doc:"The content's revision as you read it. The answer is 409 if it has changed."`
}

// Complain asks the moderators to look at something that the actor can see. However many do so, nothing is hidden by that.
func (s *Service) Complain(ctx context.Context, actor models.Actor, grievance Grievance) (Complaint, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return Complaint{}, err
	}
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Complaint, error) {
		found, err := s.find(tx, actor, grievance.TargetRef)
		if err != nil {
			return Complaint{}, err
		}
		var problems models.Problems
		complaint := models.Complaint{ComplainantID: actor.ID, Reason: problems.Required("reason", grievance.Reason, models.MaxText)}
		if err := cmp.Or(requireUnchanged(grievance.Revision, digestOf(found)), problems.Err()); err != nil {
			return Complaint{}, err
		}
		if complaint, err = file(tx, complaint, found); err != nil {
			return Complaint{}, err
		}
		if err := s.callJuryIfDue(tx, complaint.ID); err != nil {
			return Complaint{}, err
		}
		return s.readComplaint(tx, actor, complaint.ID)
	})
}

// ComplainFromAfar files a complaint that the server at origin sent. It is models.NotFound unless the target is public.
func (s *Service) ComplainFromAfar(tx *database.Tx, origin string, grievance Grievance) error {
	reader := models.Actor{}
	if grievance.TargetKind == models.TargetDissent {
		reader.Role = models.RoleMember // A dissent is public only within a finding, which the caller has seen it in.
	}
	found, err := s.find(tx, reader, grievance.TargetRef)
	if err != nil {
		return err
	}
	var problems models.Problems
	reason := problems.Optional("reason", grievance.Reason, models.MaxText)
	if err := problems.Err(); err != nil {
		return err
	}
	if _, err = file(tx, models.Complaint{Origin: origin, Reason: reason}, found); models.IsKind(err, models.KindConflict) {
		return nil // A jury has that server's first complaint.
	}
	return err
}

// file stores a complaint with the words that it is about, in place of any that its maker has waiting about those same words.
func file(tx *database.Tx, complaint models.Complaint, found content.Item) (models.Complaint, error) {
	complaint.TargetRef, complaint.MemberID, complaint.Anonymous, complaint.Grounds = found.TargetRef, found.AuthorID, found.Anonymous, digestOf(found)
	sameMaker := func(query *gorm.DB) *gorm.DB {
		return query.Where("(complainant_id = ? OR (origin <> '' AND origin = ?))", complaint.ComplainantID, complaint.Origin)
	}
	earlier, err := database.One[models.Complaint](sameMaker(unanswered(tx)).Where("target_id = ? AND grounds IN (?, '')", found.TargetID, complaint.Grounds))
	if err == nil {
		if withJury(earlier, tx.Now) && earlier.Reason != complaint.Reason {
			return earlier, models.Conflict(models.Msg("moderation.error.with_jury"))
		}
		earlier.Reason, earlier.Grounds = complaint.Reason, complaint.Grounds
		return earlier, cmp.Or(tx.Save(&earlier).Error, keep(tx, found))
	} else if !models.IsKind(err, models.KindNotFound) {
		return complaint, err
	}
	today, err := database.Count(sameMaker(tx.Model(&models.Complaint{})).Where("created_at > ?", tx.Now.Add(-24*time.Hour)))
	if err != nil {
		return complaint, err
	} else if today >= complaintsPerDay {
		return complaint, models.RateLimited(models.Msg("moderation.error.many_complaints").Count(complaintsPerDay), time.Hour)
	}
	complaint.ID = models.NewID()
	if err := cmp.Or(tx.Create(&complaint).Error, keep(tx, found)); err != nil {
		return complaint, err
	}
	hearers, err := database.Column[models.ID](policies.Moderators(tx).Where("id <> COALESCE(?, '')", complaint.MemberID), "id")
	if err != nil {
		return complaint, err
	}
	return complaint, notify.Send(tx, models.NoticeComplaintMade, "/moderation", hearers...)
}

// Dismiss answers a complaint by leaving things as they are.
func (s *Service) Dismiss(ctx context.Context, actor models.Actor, id models.ID) error {
	return s.DismissAsShown(ctx, actor, id, "")
}

// DismissAsShown is Dismiss, unless the complaint or its target is no longer as it was with the digest Complaint.Shown.
func (s *Service) DismissAsShown(ctx context.Context, actor models.Actor, id models.ID, shown string) error {
	if err := policies.RequireModerator(actor); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		complaint, err := database.One[models.Complaint](WaitingFor(tx, actor).Where("id = ?", id))
		if err != nil {
			return err
		}
		now, err := database.Only(s.viewComplaints(tx, actor, []models.Complaint{complaint}))
		if err := cmp.Or(err, requireUnchanged(shown, now.Shown)); err != nil {
			return err
		}
		return s.dismiss(tx, actor.ID, complaint)
	})
}

// dismiss has no moderator when it is a jury's doing.
func (s *Service) dismiss(tx *database.Tx, moderator models.ID, complaint models.Complaint) error {
	if err := s.answerWithoutAct(tx, complaint, models.ComplaintDismissed); err != nil {
		return err
	}
	return ledger.Append(tx, models.EntryComplaintDismissed, moderator, complaint.ID, nil)
}

func (s *Service) answerWithoutAct(tx *database.Tx, complaint models.Complaint, outcome models.ComplaintState) error {
	complaint.Outcome, complaint.Grounds = outcome, ""
	if err := answer(tx, complaint); err != nil {
		return err
	}
	return s.forgetRevisions(tx)
}

// answer ends a complaint and any jury on it. Its maker's reason stays, since it may be all that tells them which one it was.
func answer(tx *database.Tx, complaint models.Complaint) error {
	complaint.Answered, complaint.MemberID = true, ""
	if complaint.ComplainantID == "" {
		complaint.Reason = ""
	}
	if err := tx.Save(&complaint).Error; err != nil {
		return err
	}
	if err := complaintJury(tx, complaint.ID).Delete(&models.ComplaintJuror{}).Error; err != nil {
		return err
	}
	return notify.Send(tx, models.NoticeComplaintAnswered, models.FiledComplaintPath(complaint.ID), complaint.ComplainantID)
}

func unanswered(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.Complaint{}).Where("NOT complaints.answered")
}

// WaitingFor selects the unanswered complaints that a moderator can hear, which are all but those about themselves.
func WaitingFor(tx *database.Tx, moderator models.Actor) *gorm.DB {
	return unanswered(tx).Where("(complaints.member_id IS NULL OR complaints.member_id <> ?)", string(moderator.ID))
}
