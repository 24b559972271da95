package app

import (
	"context"
	"slices"
	"strings"

	"auditorium/federation/delivery"
	"auditorium/internal/health"
	"auditorium/models"
)

// CheckBackends asks each model back end for one short reply or image. That can cost money, so only doctor does it.
func (a *App) CheckBackends(ctx context.Context) []health.Result {
	var results []health.Result
	for _, backend := range a.Models.All() {
		_, err := backend.Probe(ctx)
		results = append(results, health.Judge(models.Msg("health.backend", "name", backend.Name), err, models.Msg("health.backend.ok")))
	}
	return results
}

func (a *App) checkJobs(ctx context.Context) []health.Result {
	kinds, err := a.Jobs.SetAside(ctx)
	result := health.Judge(models.Msg("health.jobs"), err, models.Msg("health.jobs.ok"))
	if count := len(kinds); count > 0 {
		result.Verdict, result.Detail = health.Failed, models.Msg("health.jobs.set_aside", "kinds", strings.Join(slices.Compact(kinds), ", ")).Count(count)
	}
	return []health.Result{result}
}

func (a *App) checkDeliveries(ctx context.Context) []health.Result {
	if held, err := delivery.Held(a.DB.Read(ctx)); err == nil && held > 0 {
		return []health.Result{{Name: models.Msg("health.deliveries"), Verdict: health.Warning, Detail: models.Msg("health.deliveries.held").Int("held", held)}}
	}
	if troubled, err := a.Fediverse.Deliveries.Troubled(ctx); err == nil && troubled > 0 {
		return []health.Result{{Name: models.Msg("health.deliveries"), Verdict: health.Warning, Detail: models.Msg("health.deliveries.troubled").Count(troubled)}}
	}
	waiting, err := a.Fediverse.Deliveries.Backlog(ctx)
	return []health.Result{health.Judge(models.Msg("health.deliveries"), err, models.Msg("health.deliveries.waiting").Count(waiting))}
}
