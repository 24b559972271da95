package reports

import (
	"context"
	"time"

	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

const maxPostscripts = 100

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

// AddPostscript adds to the actor's own report without making a revision, so the report stays in its findings.
func (s *Service) AddPostscript(ctx context.Context, actor models.Actor, id models.ID, thought Afterthought) (models.Postscript, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (models.Postscript, error) {
		postscript := models.Postscript{ID: models.NewID(), ReportID: id, Feeling: thought.Feeling}
		report, err := findOwn(tx, actor, id)
		if err == nil && report.Audience != models.AudiencePrivate {
			err = policies.RequireGoodStanding(actor)
		}
		if err != nil {
			return postscript, err
		}
		earlier, err := database.Count(tx.Model(&models.Postscript{}).Where("report_id = ?", id))
		if err != nil {
			return postscript, err
		}
		var problems models.Problems
		postscript.Text = problems.Required("text", thought.Text, models.MaxText)
		models.OneOf(&problems, "feeling", thought.Feeling, models.Feelings())
		if earlier >= maxPostscripts {
			problems.Add("text", models.Msg("error.too_many").Int("limit", maxPostscripts))
		}
		if err := problems.Err(); err != nil {
			return postscript, err
		}
		if err := tx.Create(&postscript).Error; err != nil {
			return postscript, err
		}
		return postscript, s.postscriptsChanged(tx, report)
	})
}

// Postscripts is what the author has added to a report, oldest first.
func (s *Service) Postscripts(ctx context.Context, actor models.Actor, id models.ID) ([]models.Postscript, error) {
	tx := s.DB.Read(ctx)
	if err := Require(tx, actor, id); err != nil {
		return nil, err
	}
	return database.All[models.Postscript](tx.Where("report_id = ?", id).Order("created_at, id"))
}

// WithdrawPostscript deletes a postscript to one of the actor's reports.
func (s *Service) WithdrawPostscript(ctx context.Context, actor models.Actor, id models.ID) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		postscript, err := database.One[models.Postscript](tx.Where("id = ?", id))
		if err != nil {
			return err
		}
		report, err := findOwn(tx, actor, postscript.ReportID)
		if err != nil {
			return err
		}
		if err := tx.Delete(&postscript).Error; err != nil {
			return err
		}
		if err := content.ForgetQuoting(tx, report.ID, postscript.Text); err != nil {
			return err
		}
		return s.postscriptsChanged(tx, report)
	})
}

func (s *Service) postscriptsChanged(tx *database.Tx, report models.Report) error {
	if err := fulltext.Index(tx, s.Content(), report.ID); err != nil {
		return err
	}
	return s.Changed(tx, report)
}
