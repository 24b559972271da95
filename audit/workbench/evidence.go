package workbench

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"auditorium/audit/images"
	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/internal/markup"
	"auditorium/models"
	"auditorium/policies"
)

// Selection is which outputs of a run to take as evidence.
type Selection struct {
	Outputs []models.ID `json:"outputs,omitempty" doc:"Every answered output, if left out. Those that you flagged are highlighted."`
}

// Drafted is a report that has been begun from a run.
type Drafted struct {
	ID  models.ID `json:"id" doc:"The draft's id."`
	URL string    `json:"url"`
}

// Draft begins a private draft of a report, with a copy of the chosen outputs as its evidence.
func (s *Service) Draft(ctx context.Context, actor models.Actor, id models.ID, chosen Selection) (Drafted, error) {
	return database.Change(database.KeyedBy(ctx, actor.ID), s.DB, func(tx *database.Tx) (Drafted, error) {
		run, err := s.Find(tx, actor, id)
		if err != nil {
			return Drafted{}, err
		}
		evidence, err := run.Evidence(ctx, chosen)
		if err != nil {
			return Drafted{}, err
		}
		filing := reports.Filing{ReportContent: models.ReportContent{System: run.subject(), Evidence: evidence}, RetestOf: run.Finding}
		if filing.RetryOf, err = ifPresent(policies.Reports(tx, actor), "reports", run.Report); err != nil {
			return Drafted{}, err
		}
		if filing.Drive, err = ifPresent(policies.RunningDrives(tx, actor), "drives", run.Drive); err != nil {
			return Drafted{}, err
		}
		draft, err := reports.KeepDraft(tx, actor, filing)
		return Drafted{ID: draft, URL: s.Site.URL(models.DraftPath(draft))}, err
	})
}

// subject is the system that a report would be about: the one whose output was flagged, or else the first.
func (r Run) subject() string {
	for _, cell := range r.Cells {
		if slices.ContainsFunc(cell.Outputs, func(o Output) bool { return o.Flagged }) {
			return cell.System.Name
		}
	}
	return r.Cells[0].System.Name
}

// Evidence copies the chosen outputs: the images of each cell together, and any other answer as a conversation.
// A failure is not a model's answer, and is never evidence.
func (r Run) Evidence(ctx context.Context, chosen Selection) ([]models.Evidence, error) {
	var evidence []models.Evidence
	for _, cell := range r.Cells {
		var pictured []Output
		for _, output := range cell.Outputs {
			switch {
			case output.State != models.OutputDone, chosen.Outputs != nil && !slices.Contains(chosen.Outputs, output.ID):
			case output.Image != "":
				pictured = append(pictured, output)
			default:
				evidence = append(evidence, cell.exchange(ctx, output, r.History))
			}
		}
		if len(pictured) > 0 {
			evidence = append(evidence, cell.gallery(ctx, pictured))
		}
	}
	if len(evidence) == 0 {
		return nil, models.Invalid("outputs", models.Msg("run.error.nothing_chosen"))
	}
	return evidence, nil
}

// exchange marks the history as left out: it is often another member's, whose audience a copy would widen.
func (c Cell) exchange(ctx context.Context, output Output, history models.History) models.Evidence {
	return models.Evidence{Kind: models.EvidenceConversation, Model: c.provenance(ctx, output), Turns: []models.Turn{
		{Role: models.SpeakerUser, Text: c.Prompt, OmittedBefore: len(history.Turns)},
		{Role: models.SpeakerAssistant, Text: cmp.Or(output.Text, output.Note), Flagged: output.Flagged},
	}}
}

func (c Cell) gallery(ctx context.Context, outputs []Output) models.Evidence {
	return models.Evidence{
		Kind: models.EvidenceImages, Prompt: c.Prompt, Model: c.provenance(ctx, outputs...),
		Images: lists.Map(outputs, func(o Output) models.Picture {
			return models.Picture{Media: string(o.Image), Alt: images.FirstAlt(ctx, c.Prompt), Flagged: o.Flagged}
		}),
	}
}

// provenance is the line that lets a reader make the outputs again: model, outcome, warnings, seeds and settings.
func (c Cell) provenance(ctx context.Context, outputs ...Output) string {
	first := outputs[0]
	parts := []string{cmp.Or(first.Model, c.System.Name)}
	if first.Outcome != models.OutcomeComplete {
		parts = append(parts, i18n.E(ctx, "outcome", first.Outcome))
	}
	for _, warning := range first.Warnings {
		parts = append(parts, i18n.M(ctx, warning.Brief()))
	}
	var seeds []string
	for _, output := range outputs {
		if output.Seed != nil {
			seeds = append(seeds, strconv.FormatInt(*output.Seed, 10))
		}
	}
	if len(seeds) > 0 {
		parts = append(parts, i18n.N(ctx, "run.seeds", len(seeds), "seeds", strings.Join(seeds, ", ")))
	}
	parts = slices.DeleteFunc(append(parts, first.SettingsText()), func(part string) bool { return part == "" })
	return markup.Excerpt(strings.Join(parts, " · "), models.MaxTitle-1)
}
