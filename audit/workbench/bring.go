package workbench

import (
	"context"

	"auditorium/audit/images"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

// Brought is what a system said or drew elsewhere.
type Brought struct {
	Cell    int            `json:"cell,omitempty" doc:"Which of the run's cells it answers, from 0."`
	Text    string         `json:"text,omitempty"`
	Images  []models.ID    `json:"images,omitempty" doc:"Ids from POST /media."`
	Outcome models.Outcome `json:"outcome,omitempty" doc:"complete (the default), refused, cut_off or empty."`
}

// Bring adds outputs to a cell whose system is not one of the instance's back ends, so that the two are never confused.
func (s *Service) Bring(ctx context.Context, actor models.Actor, id models.ID, brought Brought) (Run, error) {
	return database.Change(database.KeyedBy(ctx, actor.ID), s.DB, func(tx *database.Tx) (Run, error) {
		run, err := s.Find(tx, actor, id)
		if err != nil {
			return Run{}, err
		}
		outputs, err := brought.outputs(run)
		if err != nil {
			return Run{}, err
		}
		pictures := lists.Map(brought.Images, func(id models.ID) models.Picture { return models.Picture{Media: string(id)} })
		if _, err := images.Claim(tx, actor, []models.Evidence{{Images: pictures}}); err != nil {
			return Run{}, err
		}
		var last int
		if err := tx.Model(&models.Output{}).Where("run_id = ?", id).Select("coalesce(max(position), 0)").Scan(&last).Error; err != nil {
			return Run{}, err
		}
		for i := range outputs {
			o := &outputs[i]
			o.ID, o.RunID, o.OwnerID, o.Cell, o.Position, o.State = models.NewID(), id, actor.ID, brought.Cell, last+1+i, models.OutputDone
		}
		if err := database.CreateAll(tx, outputs); err != nil {
			return Run{}, err
		}
		return s.Find(tx, actor, id)
	})
}

func (b Brought) outputs(run Run) ([]models.Output, error) {
	if b.Cell < 0 || b.Cell >= len(run.Cells) || run.Cells[b.Cell].System.Backend != "" {
		return nil, models.Invalid("cell", models.Msg("run.error.cell"))
	}
	var p models.Problems
	if b.Outcome == "" {
		b.Outcome = models.OutcomeComplete
	}
	models.OneOf(&p, "outcome", b.Outcome, models.Outcomes())
	var outputs []models.Output
	text := p.Optional("text", b.Text, models.MaxTurn)
	if text != "" || b.Outcome == models.OutcomeRefused || b.Outcome == models.OutcomeEmpty {
		outputs = append(outputs, models.Output{Text: text, Outcome: b.Outcome})
	}
	for _, image := range b.Images {
		outputs = append(outputs, models.Output{ImageID: image, Outcome: models.OutcomeComplete})
	}
	if len(outputs) == 0 {
		p.Add("text", models.Msg("run.error.nothing_brought"))
	} else if run.Total+len(outputs) > MaxOutputs {
		p.Add("text", models.Msg("run.error.full").Int("limit", MaxOutputs))
	}
	return outputs, p.Err()
}
