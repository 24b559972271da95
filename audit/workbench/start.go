package workbench

import (
	"cmp"
	"context"
	"math/rand/v2"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/sealing"
	"auditorium/models"
	"auditorium/policies"
)

// Request is a run to start.
type Request struct {
	models.Plan
	Report  models.ID `json:"report,omitempty" doc:"A report that you are trying to reproduce."`
	Finding models.ID `json:"finding,omitempty" doc:"A finding that you are testing again."`
	Drive   models.ID `json:"drive,omitempty" doc:"The audit drive that a report from it will be in."`
	// Example is set by whoever starts a worked example.
	Example string `json:"-"`
}

// Start records a run, and queues its outputs on the back ends that it names. However many those are, it counts once
// against the actor's quota; a run that names none is free.
func (s *Service) Start(ctx context.Context, actor models.Actor, request Request) (Run, error) {
	if err := policies.RequireMember(actor); err != nil {
		return Run{}, err
	}
	plan, err := checkPlan(request.Plan)
	if err != nil {
		return Run{}, err
	}
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Run, error) {
		run := models.Run{ID: models.NewID(), OwnerID: actor.ID, Plan: plan, Example: request.Example}
		if err := s.nameSystems(tx, actor, run.Plan); err != nil {
			return Run{}, err
		}
		// What has gone meanwhile is no reason to lose the member's prompts.
		if run.ReportID, err = ifPresent(policies.Reports(tx, actor), "reports", request.Report); err != nil {
			return Run{}, err
		}
		if run.FindingID, err = ifPresent(policies.Findings(tx), "findings", request.Finding); err != nil {
			return Run{}, err
		}
		if run.DriveID, err = ifPresent(policies.RunningDrives(tx, actor), "drives", request.Drive); err != nil {
			return Run{}, err
		}
		if err := tx.Create(&run).Error; err != nil {
			return Run{}, err
		}
		if err := s.enqueue(tx, actor, run); err != nil {
			return Run{}, err
		}
		return s.Find(tx, actor, run.ID)
	})
}

// ifPresent is the id if the scope holds it, and otherwise empty.
func ifPresent(scope *gorm.DB, table string, id models.ID) (models.ID, error) {
	if id == "" {
		return "", nil
	}
	if present, err := database.Exists(scope.Where(table+".id = ?", id)); !present {
		return "", err
	}
	return id, nil
}

// nameSystems checks that each back end can be used, and records its system's name as it is today.
func (s *Service) nameSystems(tx *database.Tx, actor models.Actor, plan models.Plan) error {
	for i, system := range plan.Systems {
		if system.Backend == "" {
			continue
		}
		backend, err := s.Meter.Available(tx, system.Backend)
		if models.IsKind(err, models.KindInvalid) {
			return models.Invalid(SystemField(i, "backend"), models.Msg("backend.error.unknown"))
		} else if err != nil {
			return err
		}
		if backend.Modality == models.ModalityImage {
			if !plan.History.IsZero() {
				return models.Invalid("history", models.Msg("run.error.history_for_images"))
			}
			if err := s.Images.RequireRoom(tx, actor.ID, 1); err != nil {
				return err
			}
		}
		plan.Systems[i].Name = backend.System
	}
	return nil
}

// enqueue orders the outputs a sample at a time, so that the sides of a comparison fill evenly. Each sample has one
// seed across the sides, so that the prompt is all that differs.
func (s *Service) enqueue(tx *database.Tx, actor models.Actor, run models.Run) error {
	seed := rand.Int64N(MaxSeed)
	models.Apply(&seed, run.Plan.Seed)
	var outputs []models.Output
	for sample := range run.Plan.Samples {
		for i, cell := range cells(run.Plan) {
			if cell.System.Backend != "" {
				outputs = append(outputs, models.Output{
					ID: models.NewID(), RunID: run.ID, OwnerID: actor.ID, Cell: i, Position: len(outputs),
					Backend: cell.System.Backend, State: models.OutputQueued, Generation: models.Generation{Seed: new(seed + int64(sample))},
				})
			}
		}
	}
	if len(outputs) == 0 {
		return nil
	}
	if err := s.Meter.Spend(tx, actor, outputs[0].Backend, len(outputs)); err != nil {
		return err
	}
	if err := cmp.Or(database.CreateAll(tx, outputs), sealing.Lend(tx.DB, actor.ID, run.ID, sealing.ItsOwnRows)); err != nil {
		return err
	}
	return s.dispatch(tx)
}
