package moderation

import (
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
)

// complaintsPerDay bounds what one person, or one server, can add to the queue.
const complaintsPerDay = 20

// Grievance is a complaint as someone makes it.
type Grievance struct {
	models.TargetRef
	Reason string `json:"reason"`
}

// Complaint is a request that moderators look at something. It never says who made it.
type Complaint struct {
	ID        models.ID `json:"id"`
	Content   Content   `json:"content"`
	Reason    string    `json:"reason"`
	Origin    string    `json:"origin,omitempty" doc:"The server that it came from, if not this one."`
	CreatedAt time.Time `json:"created_at"`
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
		complaint := models.Complaint{
			TargetRef: grievance.TargetRef, ComplainantID: actor.ID, Reason: problems.Required("reason", grievance.Reason, models.MaxText),
		}
		if err := problems.Err(); err != nil {
			return Complaint{}, err
		}
		complaint, err = file(tx, complaint)
		return viewComplaint(complaint, s.viewContent(found)), err
	})
}

// ComplainFromAfar files a complaint that the server at origin sent. It is models.NotFound unless the target is public.
func (s *Service) ComplainFromAfar(tx *database.Tx, origin string, grievance Grievance) error {
	reader := models.Actor{}
	if grievance.TargetKind == models.TargetDissent {
		reader.Role = models.RoleMember // A dissent is public only within a finding, which the caller has seen it in.
	}
	if _, err := s.find(tx, reader, grievance.TargetRef); err != nil {
		return err
	}
	var problems models.Problems
	reason := problems.Optional("reason", grievance.Reason, models.MaxText)
	if err := problems.Err(); err != nil {
		return err
	}
	_, err := file(tx, models.Complaint{TargetRef: grievance.TargetRef, Origin: origin, Reason: reason})
	return err
}

// file stores a complaint, in place of any that its maker already has waiting about the same thing.
func file(tx *database.Tx, complaint models.Complaint) (models.Complaint, error) {
	sameMaker := func(query *gorm.DB) *gorm.DB {
		return query.Where("(complainant_id = ? OR (origin <> '' AND origin = ?))", complaint.ComplainantID, complaint.Origin)
	}
	earlier, err := database.One[models.Complaint](sameMaker(waitingAbout(tx, complaint.TargetRef)))
	if err == nil {
		earlier.Reason = complaint.Reason
		return earlier, tx.Save(&earlier).Error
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
	if err := tx.Create(&complaint).Error; err != nil {
		return complaint, err
	}
	everyModerator, err := moderators(tx)
	if err != nil {
		return complaint, err
	}
	return complaint, notify.Send(tx, models.NoticeComplaintMade, "/moderation", everyModerator...)
}

// Queue is the complaints that wait for a moderator, oldest first.
func (s *Service) Queue(ctx context.Context, actor models.Actor, paging models.Paging) (models.Page[Complaint], error) {
	if err := policies.RequireModerator(actor); err != nil {
		return models.Page[Complaint]{}, err
	}
	tx := s.DB.Read(ctx)
	order := database.Order[models.Complaint]{
		Table: "complaints", OldestFirst: true, Key: func(c models.Complaint) (time.Time, models.ID) { return c.CreatedAt, c.ID },
	}
	return database.List(Waiting(tx), order, paging, func(rows []models.Complaint) ([]Complaint, error) {
		contents, err := s.review(tx, lists.Map(rows, func(c models.Complaint) models.TargetRef { return c.TargetRef }))
		views := make([]Complaint, len(rows))
		for i, row := range rows {
			views[i] = viewComplaint(row, contents[i])
		}
		return views, err
	})
}

// Dismiss answers a complaint by leaving things as they are.
func (s *Service) Dismiss(ctx context.Context, actor models.Actor, id models.ID) error {
	if err := policies.RequireModerator(actor); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		complaint, err := database.One[models.Complaint](Waiting(tx).Where("id = ?", id))
		if err != nil {
			return err
		}
		if err := answer(tx, complaint); err != nil {
			return err
		}
		return ledger.Append(tx, models.EntryComplaintDismissed, actor.ID, id, nil)
	})
}

// Waiting selects the complaints that no moderator has answered.
func Waiting(tx *database.Tx) *gorm.DB { return tx.Model(&models.Complaint{}).Where("NOT answered") }

func waitingAbout(tx *database.Tx, target models.TargetRef) *gorm.DB {
	return Waiting(tx).Where("target_kind = ? AND target_id = ?", target.TargetKind, target.TargetID)
}

// answer keeps only that the complaint was made, which is what bars its maker from the jury.
func answer(tx *database.Tx, complaints ...models.Complaint) error {
	for _, complaint := range complaints {
		complaint.Answered, complaint.Reason = true, ""
		if err := tx.Save(&complaint).Error; err != nil {
			return err
		}
		if err := notify.Send(tx, models.NoticeComplaintAnswered, "/appeals", complaint.ComplainantID); err != nil {
			return err
		}
	}
	return nil
}

func viewComplaint(complaint models.Complaint, content Content) Complaint {
	return Complaint{ID: complaint.ID, Content: content, Reason: complaint.Reason, Origin: complaint.Origin, CreatedAt: complaint.CreatedAt}
}
