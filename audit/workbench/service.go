// Package workbench is where a member explores in private: runs of prompts, side by side, on the instance's back ends
// or with outputs brought from elsewhere.
package workbench

import (
	"context"
	"time"

	"auditorium/audit/backends"
	"auditorium/audit/backends/usage"
	"auditorium/audit/images"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/internal/lists"
	"auditorium/internal/sealing"
	"auditorium/models"
	"auditorium/policies"
)

// Service starts, performs and keeps runs.
type Service struct {
	DB     *database.DB
	Jobs   *jobs.Queue
	Site   models.Site
	Policy *policies.Policy
	Meter  *usage.Meter
	Images *images.Service
}

// Run is a run as its owner sees it.
type Run struct {
	ID  models.ID `json:"id"`
	URL string    `json:"url"`
	models.Plan
	Layout    Layout    `json:"layout" enum:"single,pair,systems,grid"`
	Cells     []Cell    `json:"cells"`
	Total     int       `json:"total" doc:"Outputs, in whatever state."`
	Pending   int       `json:"pending" doc:"Outputs still to come. The run is over when this is 0."`
	Example   string    `json:"example,omitempty"`
	Report    models.ID `json:"report,omitempty" doc:"The report that it tries to reproduce."`
	Finding   models.ID `json:"finding,omitempty" doc:"The finding that it tests again."`
	Drive     models.ID `json:"drive,omitempty" doc:"The audit drive that it was made for."`
	CreatedAt time.Time `json:"created_at"`
}

// Cell is one prompt, as it was sent, on one system.
type Cell struct {
	Prompt   string        `json:"prompt"`
	Filler   string        `json:"filler,omitempty"`
	System   models.Target `json:"system"`
	Outputs  []Output      `json:"outputs"`
	Answered int           `json:"answered" doc:"Outputs that have arrived."`
	Flagged  int           `json:"flagged" doc:"Those of them that you flagged. So few can differ by chance; a study says by how much."`
}

// Flags counts the flagged outputs of every side.
func (r Run) Flags() (flags int) {
	for _, cell := range r.Cells {
		flags += cell.Flagged
	}
	return flags
}

// Output is one reply or image.
type Output struct {
	ID        models.ID          `json:"id"`
	State     models.OutputState `json:"state" enum:"queued,running,done,failed,cancelled"`
	Outcome   models.Outcome     `json:"outcome,omitempty" enum:"complete,refused,cut_off,empty" doc:"How the model answered, once done."`
	Failure   backends.Cause     `json:"failure,omitempty" doc:"Why there is no answer, if it failed."`
	Text      string             `json:"text,omitempty"`
	Image     models.ID          `json:"image,omitempty" doc:"The id of an image under /media."`
	Note      string             `json:"note,omitempty" doc:"The service's reason for refusing, or the prompt as it rewrote it."`
	Reasoning string             `json:"reasoning,omitempty" doc:"What the model wrote to itself first. It is not part of the text, and never evidence."`
	Flagged   bool               `json:"flagged,omitempty" doc:"Your private mark that this felt wrong."`
	models.Generation
}

// Get is one of the actor's runs.
func (s *Service) Get(ctx context.Context, actor models.Actor, id models.ID) (Run, error) {
	return s.Find(s.DB.Read(ctx), actor, id)
}

// Find is Get as a step of another transaction.
func (s *Service) Find(tx *database.Tx, actor models.Actor, id models.ID) (Run, error) {
	row, err := find(tx, actor, id)
	if err != nil {
		return Run{}, err
	}
	return database.Only(s.views(tx, []models.Run{row}))
}

// History is the actor's runs, newest first.
func (s *Service) History(ctx context.Context, actor models.Actor, paging models.Paging) (models.Page[Run], error) {
	if err := policies.RequireAccount(actor); err != nil {
		return models.Page[Run]{}, err
	}
	tx := s.DB.Read(ctx)
	order := database.Order[models.Run]{Table: "runs", Key: func(r models.Run) (time.Time, models.ID) { return r.CreatedAt, r.ID }}
	return database.List(sealing.InReach(policies.Runs(tx, actor), "runs"), order, paging,
		func(rows []models.Run) ([]Run, error) { return s.views(tx, rows) })
}

func find(tx *database.Tx, actor models.Actor, id models.ID) (models.Run, error) {
	return database.One[models.Run](policies.Runs(tx, actor).Where("runs.id = ?", id))
}

func (s *Service) views(tx *database.Tx, rows []models.Run) ([]Run, error) {
	runs, byID := make([]Run, len(rows)), map[models.ID]*Run{}
	for i, row := range rows {
		runs[i] = Run{
			ID: row.ID, URL: s.Site.URL(models.RunPath(row.ID)), Plan: row.Plan, Layout: LayoutOf(row.Plan), Cells: cells(row.Plan),
			Example: row.Example, Report: row.ReportID, Finding: row.FindingID, Drive: row.DriveID, CreatedAt: row.CreatedAt,
		}
		byID[row.ID] = &runs[i]
	}
	ids := lists.Map(rows, func(r models.Run) models.ID { return r.ID })
	outputs, err := database.All[models.Output](tx.Where("run_id IN ?", ids).Order("position"))
	for _, o := range outputs {
		run := byID[o.RunID]
		if run.Total++; o.State.Pending() {
			run.Pending++
		}
		if o.State == models.OutputDone {
			run.Cells[o.Cell].Answered++
			if o.Flagged {
				run.Cells[o.Cell].Flagged++
			}
		}
		if o.Generation.Warns(models.WarnOtherModel) { // Nothing made from the run may blame the model that was asked for.
			run.Cells[o.Cell].System.Name = o.Generation.Model
		}
		run.Cells[o.Cell].Outputs = append(run.Cells[o.Cell].Outputs, Output{
			ID: o.ID, State: o.State, Outcome: o.Outcome, Failure: backends.Cause(o.Failure), Text: o.Text, Image: o.ImageID,
			Note: o.Note, Reasoning: o.Reasoning, Flagged: o.Flagged, Generation: o.Generation,
		})
	}
	return runs, err
}
