package reports

import (
	"context"
	"time"

	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

const maxFollowUps = 100

// Revision is a report as it once read.
type Revision struct {
	Number int `json:"revision"`
	models.ReportContent
	CreatedAt time.Time `json:"created_at"`
}

// Revisions is the history of the actor's own report, newest first. Nobody else may read what an author has taken back.
func (s *Service) Revisions(ctx context.Context, actor models.Actor, id models.ID) ([]Revision, error) {
	tx := s.DB.Read(ctx)
	if _, err := findOwn(tx, actor, id); err != nil {
		return nil, err
	}
	rows, err := database.All[models.ReportRevision](tx.Where("report_id = ?", id).Order("number DESC"))
	return lists.Map(rows, func(r models.ReportRevision) Revision {
		return Revision{Number: r.Number, ReportContent: r.ReportContent, CreatedAt: r.CreatedAt}
	}), err
}

// Afterthought is a new follow-up.
type Afterthought struct {
	Feeling models.Feeling `json:"feeling" doc:"How it seems now, beside then: worse, same or better."`
	Text    string         `json:"text"`
}

// FollowUp adds to the actor's own report without making a revision, so the report stays in its findings.
func (s *Service) FollowUp(ctx context.Context, actor models.Actor, id models.ID, thought Afterthought) (models.FollowUp, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (models.FollowUp, error) {
		followUp := models.FollowUp{ID: models.NewID(), ReportID: id, Feeling: thought.Feeling}
		report, err := findOwn(tx, actor, id)
		if err == nil && report.Audience != models.AudiencePrivate {
			err = policies.RequireGoodStanding(actor)
		}
		if err != nil {
			return followUp, err
		}
		earlier, err := database.Count(tx.Model(&models.FollowUp{}).Where("report_id = ?", id))
		if err != nil {
			return followUp, err
		}
		var problems models.Problems
		followUp.Text = problems.Required("text", thought.Text, models.MaxText)
		models.OneOf(&problems, "feeling", thought.Feeling, models.Feelings())
		if earlier >= maxFollowUps {
			problems.Add("text", models.Msg("error.too_many").Int("limit", maxFollowUps))
		}
		if err := problems.Err(); err != nil {
			return followUp, err
		}
		if err := tx.Create(&followUp).Error; err != nil {
			return followUp, err
		}
		return followUp, s.followedUp(tx, report)
	})
}

// FollowUps is what the author has added to a report, oldest first.
func (s *Service) FollowUps(ctx context.Context, actor models.Actor, id models.ID) ([]models.FollowUp, error) {
	tx := s.DB.Read(ctx)
	if err := Require(tx, actor, id); err != nil {
		return nil, err
	}
	return database.All[models.FollowUp](tx.Where("report_id = ?", id).Order("created_at, id"))
}

// WithdrawFollowUp deletes a follow-up to one of the actor's reports.
func (s *Service) WithdrawFollowUp(ctx context.Context, actor models.Actor, id models.ID) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		followUp, err := database.One[models.FollowUp](tx.Where("id = ?", id))
		if err != nil {
			return err
		}
		report, err := findOwn(tx, actor, followUp.ReportID)
		if err != nil {
			return err
		}
		if err := tx.Delete(&followUp).Error; err != nil {
			return err
		}
		return s.followedUp(tx, report)
	})
}

func (s *Service) followedUp(tx *database.Tx, report models.Report) error {
	if err := fulltext.Index(tx, fulltext.Report, report.ID); err != nil {
		return err
	}
	return s.Changed(tx, report)
}
