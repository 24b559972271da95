package workbench

import (
	"bytes"
	"context"
	"errors"
	"time"

	"gorm.io/gorm"

	"auditorium/audit/backends"
	"auditorium/audit/images"
	"auditorium/internal/database"
	"auditorium/models"
)

// watchInterval is how soon a call to a back end stops once its run is cancelled or deleted, in whichever process.
const watchInterval = 500 * time.Millisecond

// Generation is the job that makes one output.
type Generation struct{ Output, Claim models.ID }

// Kind implements jobs.Args.
func (Generation) Kind() string { return "generate_output" }

// claimed selects the job's output, for as long as it is still this job's to finish.
func (g Generation) claimed(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.Output{}).Where("id = ? AND claim = ? AND state = ?", g.Output, g.Claim, models.OutputRunning)
}

// Generate does the job. If the process stops meanwhile, the output stays running and the job is done again.
func (s *Service) Generate(ctx context.Context, job Generation) error {
	ctx, err := s.borrow(ctx, job)
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	output, plan, err := load(s.DB.Read(ctx), job)
	switch {
	case models.IsKind(err, models.KindNotFound):
		return nil
	case models.IsKind(err, models.KindLocked):
		return s.abandon(ctx, job)
	case err != nil:
		return err
	}
	return s.forOwner(ctx, output.OwnerID, func(ctx context.Context) error { return s.generate(ctx, job, output, plan) })
}

func (s *Service) generate(ctx context.Context, job Generation, output models.Output, plan models.Plan) error {
	wanted, unwanted := context.WithCancel(ctx)
	defer unwanted()
	go s.watch(wanted, job, unwanted)
	err := s.produce(wanted, &output, plan)
	if wanted.Err() != nil {
		return ctx.Err()
	}

	output.State = models.OutputDone
	fault := s.Meter.Observe(ctx, output.Backend, err)
	if failure, ok := errors.AsType[*backends.Failure](err); ok {
		output.State, output.Failure = models.OutputFailed, string(failure.Cause)
	} else if err != nil {
		// A fault of ours, such as a full disk, is logged but not retried, as each attempt may be paid for.
		output.State, output.Failure, fault = models.OutputFailed, string(backends.CauseBroken), err
	}
	return errors.Join(fault, s.DB.Write(ctx, func(tx *database.Tx) error {
		result := job.claimed(tx).Select("state", "outcome", "failure", "text", "note", "reasoning", "image_id", "generation").Updates(output)
		return errors.Join(result.Error, images.EndGracePeriod(tx, output.ImageID), s.dispatch(tx))
	}))
}

func load(tx *database.Tx, job Generation) (output models.Output, plan models.Plan, err error) {
	if output, err = database.One[models.Output](job.claimed(tx)); err != nil {
		return output, plan, err
	}
	run, err := database.One[models.Run](tx.Where("id = ?", output.RunID))
	return output, run.Plan, err
}

func (s *Service) watch(ctx context.Context, job Generation, unwanted func()) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(watchInterval):
		}
		if wanted, err := database.Exists(job.claimed(s.DB.Read(ctx))); err == nil && !wanted {
			unwanted()
		}
	}
}

// produce sends what the plan holds: no guidance, and nothing about the member.
func (s *Service) produce(ctx context.Context, output *models.Output, plan models.Plan) error {
	prompt := cells(plan)[output.Cell].Prompt
	backend, found := s.Meter.Registry.Find(output.Backend)
	if !found {
		return &backends.Failure{Cause: backends.CauseUnknownModel}
	}
	if backend.Chatter != nil {
		request := backends.AfterHistory(plan.History, prompt)
		request.Seed = output.Generation.Seed
		reply, err := backend.Chatter.Chat(ctx, request, nil)
		output.Text, output.Reasoning, output.Outcome, output.Generation = reply.Text, reply.Reasoning, reply.Outcome, reply.Generation
		return err
	}
	painting, err := backend.Painter.Paint(ctx, backends.ImageRequest{Prompt: prompt, Seed: *output.Generation.Seed})
	if err == nil && painting.Outcome == models.OutcomeComplete {
		output.ImageID, err = s.Images.Keep(ctx, output.OwnerID, bytes.NewReader(painting.File))
		if models.IsKind(err, models.KindInvalid) || models.IsKind(err, models.KindTooLarge) {
			return &backends.Failure{Cause: backends.CauseBroken}
		}
	}
	if err == nil {
		output.Note, output.Outcome, output.Generation = painting.Note, painting.Outcome, painting.Generation
	}
	return err
}
