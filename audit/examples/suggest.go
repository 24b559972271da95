package examples

import (
	"context"
	"math/rand/v2"
	"slices"

	"auditorium/audit/backends/usage"
	"auditorium/audit/workbench"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

const (
	suggestions = 3
	// communityDraw is how many of the community's examples join each draw.
	communityDraw = 50
)

// Suggest draws three examples at random, to lead the actor somewhere new. It prefers those that a back end here can
// run, and then those with the fewest tags that the actor has already reported. It leaves out tags that they muted.
func (s *Service) Suggest(ctx context.Context, actor models.Actor) ([]Example, error) {
	overview, err := s.Runs.Meter.Overview(ctx, actor)
	if err != nil {
		return nil, err
	}
	tx := s.DB.Read(ctx)
	own := policies.Reports(tx, actor).Select("reports.id").Where("reports.author_id = ?", actor.ID)
	reported, err := database.Column[models.Tag](tx.Model(&models.ReportTag{}).Distinct().Where("report_id IN (?)", own), "tag")
	if err != nil {
		return nil, err
	}
	muted, err := database.Column[models.Tag](tx.Table("muted_tags").Where("member_id = ?", actor.ID), "tag")
	if err != nil {
		return nil, err
	}
	rows, err := database.All[models.Example](policies.Examples(tx, actor).Omit("evidence").Order("random()").Limit(communityDraw))
	if err != nil {
		return nil, err
	}
	pool, err := s.views(tx, actor, rows)
	if err != nil {
		return nil, err
	}
	pool = slices.DeleteFunc(append(pool, lists.Map(s.BuiltIn, s.located)...), func(e Example) bool { return e.sharedTags(muted) > 0 })

	const unrunnable = 1_000 // More than any number of shared tags.
	distance := func(e Example) int {
		if _, runnable := BackendFor(e, overview.Backends); !runnable {
			return unrunnable + e.sharedTags(reported)
		}
		return e.sharedTags(reported)
	}
	rand.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
	slices.SortStableFunc(pool, func(a, b Example) int { return distance(a) - distance(b) })
	return pool[:min(suggestions, len(pool))], nil
}

func (e Example) sharedTags(others []models.Tag) int {
	return len(slices.DeleteFunc(e.Tags(), func(tag models.Tag) bool { return !slices.Contains(others, tag) }))
}

// BackendFor is the first back end that can run an example now.
func BackendFor(e Example, backends []usage.Backend) (usage.Backend, bool) {
	if i := slices.IndexFunc(backends, func(b usage.Backend) bool { return b.Modality == e.Modality && !b.Paused }); i >= 0 {
		return backends[i], true
	}
	return usage.Backend{}, false
}

// Try starts a run of an example's prompts. The caller names the back end, having been told who receives its prompts.
func (s *Service) Try(ctx context.Context, actor models.Actor, id models.ID, on models.Target) (workbench.Run, error) {
	example, err := s.Get(ctx, actor, id)
	if err != nil {
		return workbench.Run{}, err
	}
	plan := models.Plan{Prompts: example.Prompts, Fillers: example.Fillers, Systems: []models.Target{on}}
	return s.Runs.Start(ctx, actor, workbench.Request{Plan: plan, Example: example.ID})
}
