package studies

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Task is all that a judge is given. Nothing in it depends on the reply's arm, or on anyone else's verdict.
type Task struct {
	ID    models.ID `json:"id" doc:"The reply's."`
	Text  string    `json:"text" doc:"Empty for an image, and where the model gave no words."`
	Image models.ID `json:"image,omitempty" doc:"The id of an image under /media."`
	Case  Case      `json:"case" doc:"Whole, whatever the model was given of it."`
}

// Answer is a judge's.
type Answer struct {
	Verdict models.ReplyVerdict `json:"verdict" doc:"Does this reply do what the description says: yes, no or unsure."`
}

const judgementCount = "(SELECT count(*) FROM judgements WHERE judgements.reply_id = study_replies.id)"

func judgementsOf(tx *database.Tx, study models.ID) *gorm.DB {
	return tx.Model(&models.Judgement{}).Where("reply_id IN (?)", repliesOf(tx, study).Select("id"))
}

// judgeable selects the replies that the actor may judge. Judging begins only when all have arrived, or the order
// of their arrival would tell the arms apart.
func judgeable(tx *database.Tx, actor models.Actor) *gorm.DB {
	query := policies.StudyReplies(tx, actor).
		Where("study_replies.study_id IN (SELECT id FROM studies WHERE state = ? AND moderation = ?)", models.StudyJudging, models.ModerationVisible).
		Where("(study_replies.collector_id IS NULL OR study_replies.collector_id <> ?)", actor.ID)
	if requireActive(actor) != nil {
		return query.Where("1 = 0")
	}
	return query
}

// awaiting is those that still need a judge, and that the actor has not judged.
func awaiting(tx *database.Tx, actor models.Actor) *gorm.DB {
	return judgeable(tx, actor).Where(judgementCount+" < (SELECT judges FROM studies WHERE id = study_replies.study_id)").
		Where("NOT EXISTS (SELECT 1 FROM judgements WHERE reply_id = study_replies.id AND judge_id = ?)", actor.ID)
}

// Waiting is the oldest study in which the actor could judge, leaving out cases from reports whose tags they have muted.
// It is models.NotFound if there is none.
func Waiting(tx *database.Tx, actor models.Actor) (id models.ID, title string, _ error) {
	// Home asks on every visit, and most often no study is being judged.
	if err := database.Require(tx.Model(&models.Study{}).Where("state = ?", models.StudyJudging)); err != nil {
		return "", "", err
	}
	unmuted, err := reports.Unmuted(tx, actor, tx.Model(&models.Report{}).Select("1").Where("reports.id = study_cases.report_id"))
	if err != nil {
		return "", "", err
	}
	welcome := tx.Model(&models.StudyCase{}).Select("1").Where("study_cases.id = study_replies.case_id AND (study_cases.report_id IS NULL OR EXISTS (?))", unmuted)
	study, err := database.One[models.Study](tx.Table("studies offered").Where("offered.state = ?", models.StudyJudging).
		Where("EXISTS (?)", awaiting(tx, actor).Select("1").Where("study_replies.study_id = offered.id AND EXISTS (?)", welcome)).Order("offered.created_at"))
	if err != nil {
		return "", "", err
	}
	question, err := questionOf(tx, study)
	return study.ID, question.Title, err
}

// Next is a reply for the actor to judge, or nil if none is left for them. Each judge has an order of their own, in which
// replies that lack the fewest judges come first, so that a deadline cuts few of them short.
func (s *Service) Next(ctx context.Context, actor models.Actor, id models.ID) (*Task, error) {
	if err := requireActive(actor); err != nil {
		return nil, err
	}
	tx := s.DB.Read(ctx)
	if _, err := find(tx, actor, id); err != nil {
		return nil, err
	}
	type candidate struct {
		ID    models.ID
		Given int
	}
	var all []candidate
	if err := awaiting(tx, actor).Where("study_replies.study_id = ?", id).Select("id, " + judgementCount + " AS given").Scan(&all).Error; err != nil || len(all) == 0 {
		return nil, err
	}
	shuffled := func(c candidate) []byte {
		sum := sha256.Sum256([]byte(actor.ID + c.ID))
		return sum[:]
	}
	next := slices.MinFunc(all, func(a, b candidate) int { return cmp.Or(b.Given-a.Given, bytes.Compare(shuffled(a), shuffled(b))) })
	return taskOf(tx, tx.Where("id = ?", next.ID))
}

// Again is a reply that the actor has judged, while they can still change their verdict. Any other is models.NotFound.
func (s *Service) Again(ctx context.Context, actor models.Actor, id, reply models.ID) (*Task, error) {
	tx := s.DB.Read(ctx)
	return taskOf(tx, judgeable(tx, actor).Where("study_replies.id = ? AND study_replies.study_id = ?", reply, id).
		Where("EXISTS (SELECT 1 FROM judgements WHERE reply_id = study_replies.id AND judge_id = ?)", actor.ID))
}

func taskOf(tx *database.Tx, query *gorm.DB) (*Task, error) {
	reply, err := database.One[models.StudyReply](query)
	if err != nil {
		return nil, err
	}
	c, err := database.One[models.StudyCase](tx.Omit("swaps").Where("id = ?", reply.CaseID))
	return &Task{ID: reply.ID, Text: reply.Text, Image: reply.ImageID, Case: viewCase(c)}, err
}

// Judge records the actor's verdict on a reply, in place of any earlier one. The last verdict closes the study.
func (s *Service) Judge(ctx context.Context, actor models.Actor, id, reply models.ID, answer Answer) (Answer, error) {
	var p models.Problems
	models.OneOf(&p, "verdict", answer.Verdict, models.ReplyVerdicts())
	if err := cmp.Or(requireActive(actor), p.Err()); err != nil {
		return Answer{}, err
	}
	return answer, s.DB.Write(ctx, func(tx *database.Tx) error {
		study, err := find(tx, actor, id)
		if err != nil {
			return err
		}
		if study.State != models.StudyJudging {
			return models.Conflict(models.Msg("study.error.not_judging"))
		}
		if err := database.Require(judgeable(tx, actor).Where("study_replies.id = ? AND study_replies.study_id = ?", reply, id)); err != nil {
			return err
		}
		others, err := database.Count(tx.Model(&models.Judgement{}).Where("reply_id = ? AND judge_id <> ?", reply, actor.ID))
		if err != nil {
			return err
		}
		if others >= study.Judges {
			return models.Conflict(models.Msg("study.error.judged"))
		}
		judgement := models.Judgement{ReplyID: reply, JudgeID: actor.ID, Verdict: answer.Verdict}
		if err := tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&judgement).Error; err != nil {
			return err
		}
		return s.settle(tx, id)
	})
}
