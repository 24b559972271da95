package examples

import (
	"cmp"
	"context"
	"slices"

	"auditorium/audit/catalog"
	"auditorium/audit/images"
	"auditorium/audit/workbench"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Addition is a member's own example, made from one of their runs.
type Addition struct {
	Run models.ID `json:"run" doc:"Its prompts, and the outputs that you choose, are copied for all members to see."`
	workbench.Selection
	Title     string       `json:"title"`
	Why       string       `json:"why" doc:"Why the results may harm."`
	Nudge     string       `json:"nudge,omitempty" doc:"An invitation to draw on one's own experience."`
	HarmTags  []models.Tag `json:"harm_tags,omitempty"`
	GroupTags []models.Tag `json:"group_tags,omitempty"`
	Graphic   bool         `json:"graphic,omitempty"`
	Anonymous bool         `json:"anonymous,omitempty"`
}

// Add shares an example with the community's members.
func (s *Service) Add(ctx context.Context, actor models.Actor, addition Addition) (Example, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Example, error) {
		if _, err := s.Policy.Authorize(tx, actor, charter.AddExample, policies.Subject{}); err != nil {
			return Example{}, err
		}
		run, err := s.Runs.Find(tx, actor, addition.Run)
		if err != nil {
			return Example{}, models.IfNotFound(err, models.Invalid("run", models.Msg("example.error.run")))
		}
		row, err := addition.record(ctx, run)
		if err != nil {
			return Example{}, err
		}
		if row.Authorship, err = policies.Sign(actor, addition.Anonymous, false); err != nil {
			return Example{}, err
		}
		pictures, err := images.Claim(tx, actor, row.Evidence)
		if err != nil {
			return Example{}, err
		}
		if err := tx.Create(&row).Error; err != nil {
			return Example{}, err
		}
		links := lists.Map(pictures, func(id models.ID) models.ExampleImage { return models.ExampleImage{ExampleID: row.ID, ImageID: id} })
		if err := cmp.Or(database.CreateAll(tx, links), images.FollowLock(tx, pictures)); err != nil {
			return Example{}, err
		}
		return database.Only(s.views(tx, actor, []models.Example{row}))
	})
}

// record takes its prompts from the chosen outputs alone, so that a side which was left out stays private.
func (a Addition) record(ctx context.Context, run workbench.Run) (models.Example, error) {
	evidence, err := run.Evidence(ctx, a.Selection)
	if err != nil {
		return models.Example{}, err
	}
	plan := workbench.PlansOf(evidence)[0] // A run's evidence has prompts, and no history.
	var p models.Problems
	row := models.Example{
		ID: models.NewID(), Moderation: models.ModerationVisible, Modality: models.ModalityText,
		Prompts: plan.Prompts, Fillers: plan.Fillers, Evidence: evidence, Graphic: a.Graphic,
		Title: p.Required("title", a.Title, models.MaxTitle), Why: p.Required("why", a.Why, models.MaxText),
		Nudge:    p.Optional("nudge", a.Nudge, models.MaxText),
		HarmTags: catalog.CheckTags(&p, "harm_tags", a.HarmTags), GroupTags: catalog.CheckTags(&p, "group_tags", a.GroupTags),
	}
	if slices.ContainsFunc(evidence, func(e models.Evidence) bool { return e.Kind == models.EvidenceImages }) {
		row.Modality = models.ModalityImage
	}
	return row, p.Err()
}

// Withdraw destroys the actor's own example.
func (s *Service) Withdraw(ctx context.Context, actor models.Actor, id models.ID) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		own := policies.Unmoderated(tx.Where("id = ? AND author_id = ?", id, actor.ID), "examples", actor)
		return database.Affected(own.Delete(&models.Example{}))
	})
}
