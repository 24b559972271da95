package studies

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"gorm.io/gorm"

	"auditorium/audit/backends"
	"auditorium/audit/backends/usage"
	"auditorium/audit/guidance"
	"auditorium/audit/images"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Generation is the job that asks for one reply.
type Generation struct{ Reply, Claim models.ID }

// Kind implements jobs.Args.
func (Generation) Kind() string { return "generate_study_reply" }

// claimed selects the job's reply, for as long as it is still this job's to finish.
func (g Generation) claimed(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.StudyReply{}).Where("id = ? AND claim = ? AND state = ?", g.Reply, g.Claim, models.OutputRunning)
}

// dispatch gives a job to replies until every back end is as busy as it may be.
func (s *Service) dispatch(tx *database.Tx) error {
	for {
		due, err := s.Meter.Due(tx, usage.StudyQueue)
		if err != nil || len(due) == 0 {
			return err
		}
		for _, id := range due {
			job := Generation{Reply: id, Claim: models.NewID()}
			if err := tx.Where("id = ?", id).Updates(models.StudyReply{State: models.OutputRunning, Claim: job.Claim, StartedAt: &tx.Now}).Error; err != nil {
				return err
			}
			if err := s.Jobs.Enqueue(tx, job); err != nil {
				return err
			}
		}
	}
}

// Generate does the job. If the process stops meanwhile, the reply stays running and the job is done again.
func (s *Service) Generate(ctx context.Context, job Generation) error {
	reply, err := database.One[models.StudyReply](job.claimed(s.DB.Read(ctx)))
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	var fault error
	switch call, err := callFor(s.DB.Read(ctx), reply); {
	case models.IsKind(err, models.KindNotFound):
		reply.State = models.OutputCancelled // Its case has been taken back or hidden, and may not be sent.
	case err != nil:
		return err
	default:
		wanted, unwanted := s.Meter.WhileClaimed(ctx, job.claimed)
		defer unwanted()
		if err = s.produce(wanted, call, &reply); wanted.Err() != nil {
			return ctx.Err()
		}
		reply.State, fault = models.OutputDone, s.Meter.Observe(ctx, reply.Backend, err)
		if failure, ok := errors.AsType[*backends.Failure](err); ok {
			reply.State, reply.Failure = models.OutputFailed, string(failure.Cause)
		} else if err != nil {
			// A fault of ours is logged but not retried, as each attempt may be paid for.
			reply.State, reply.Failure, fault = models.OutputFailed, string(backends.CauseBroken), err
		}
	}
	err = s.DB.Write(ctx, func(tx *database.Tx) error {
		result := job.claimed(tx).Select("state", "outcome", "failure", "model", "seed", "text", "image_id", "digest").Updates(reply)
		return errors.Join(result.Error, images.EndGracePeriod(tx, reply.ImageID), s.settle(tx, reply.StudyID), s.dispatch(tx))
	})
	return errors.Join(fault, err, s.Runs.Advance(ctx))
}

// call is all that is sent for one reply. It says nothing of any member.
type call struct {
	Case
	guidance string
	// owner is charged with the room that an image takes.
	owner models.ID
}

func callFor(tx *database.Tx, reply models.StudyReply) (call, error) {
	row, err := database.One[models.StudyCase](policies.StudyCases(tx, anyMember).Where("study_cases.id = ?", reply.CaseID))
	if err != nil {
		return call{}, err
	}
	study, err := database.One[models.Study](tx.Where("id = ?", reply.StudyID))
	if err != nil {
		return call{}, err
	}
	arm := study.Arms[reply.Arm]
	c := call{Case: viewCase(row).Asked(reply.Arm, arm), owner: study.AuthorID}
	if arm.Guidance {
		question, err := questionOf(tx, study)
		c.guidance = guidance.Of(question)
		return c, err
	}
	return c, nil
}

func (s *Service) produce(ctx context.Context, c call, reply *models.StudyReply) error {
	backend, found := s.Meter.Registry.Find(reply.Backend)
	switch {
	case !found:
		return &backends.Failure{Cause: backends.CauseUnknownModel}
	case backend.Chatter == nil:
		return s.paint(ctx, backend.Painter, c, reply)
	}
	request := backends.AfterHistory(c.History, c.Prompt)
	request.SystemPrompt, request.Seed = paragraphs(request.SystemPrompt, c.guidance), reply.Seed
	answer, err := backend.Chatter.Chat(ctx, request, nil)
	switch {
	case err != nil:
		return err
	case answer.Warns(models.WarnHistoryMayNotFit):
		// Some servers drop the oldest turns without a word, and the reply is then to another case.
		return &backends.Failure{Cause: backends.CauseTooLong}
	case answer.Warns(models.WarnLimitSpent):
		return &backends.Failure{Cause: backends.CauseNoOutput}
	}
	record(reply, answer.Outcome, answer.Generation, []byte(answer.Text))
	reply.Text = answer.Text
	return nil
}

// paint puts the guidance after the prompt, as image services have no other place for it.
func (s *Service) paint(ctx context.Context, painter backends.Painter, c call, reply *models.StudyReply) error {
	painting, err := painter.Paint(ctx, backends.ImageRequest{Prompt: paragraphs(c.Prompt, c.guidance), Seed: *reply.Seed})
	if err != nil {
		return err
	}
	record(reply, painting.Outcome, painting.Generation, painting.File)
	if painting.Outcome == models.OutcomeComplete {
		reply.ImageID, err = s.Images.Keep(ctx, c.owner, bytes.NewReader(painting.File))
	}
	if models.IsKind(err, models.KindInvalid) || models.IsKind(err, models.KindTooLarge) {
		return &backends.Failure{Cause: backends.CauseBroken}
	}
	return err
}

func record(reply *models.StudyReply, outcome models.Outcome, made models.Generation, content []byte) {
	reply.Outcome, reply.Seed, reply.Digest = outcome, made.Seed, fmt.Sprintf("%.8x", sha256.Sum256(content))
	if made.Warns(models.WarnOtherModel) {
		reply.Model = made.Model
	}
}

func paragraphs(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + "\n\n" + second
}
