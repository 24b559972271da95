package api

import (
	"context"

	"auditorium/audit/stances"
	"auditorium/models"
)

// Stances adds the operations on the caller's own stances, on variants, and on the snapshots that members see.
func (s *Server) Stances(service *stances.Service) {
	type listing struct {
		stances.Filter
		models.Paging
	}
	type history struct {
		Description models.ID `query:"description" doc:"Only the changes on this description."`
		models.Paging
	}
	handle(s, put("/descriptions/{id}/stance", "Adopt, reject or modify a description"), idAndBody(service.Take))
	handle(s, get("/descriptions/{id}/stance", "Read your stance"), byID(service.Get))
	act(s, remove("/descriptions/{id}/stance", "Take back your stance"), onID(service.Clear))
	handle(s, get("/descriptions/{id}/snapshots", "See roughly how stances have divided"),
		func(ctx context.Context, actor models.Actor, in *ByID) (models.Page[stances.Snapshot], error) {
			return whole(service.Snapshots(ctx, actor, in.ID))
		})
	handle(s, get("/descriptions/{id}/variants", "List the wordings that members have offered"),
		func(ctx context.Context, actor models.Actor, in *pageOf) (models.Page[stances.Variant], error) {
			return service.Variants(ctx, actor, in.ID, in.Paging)
		})
	act(s, remove("/variants/{id}", "Withdraw your variant"), onID(service.WithdrawVariant))

	handle(s, get("/me/stances", "List your stances"),
		func(ctx context.Context, actor models.Actor, in *listing) (models.Page[stances.Stance], error) {
			return service.List(ctx, actor, in.Filter, in.Paging)
		})
	handle(s, post("/me/stances/accepted", "Adopt all that the community has accepted"), plain(service.AdoptAccepted))
	handle(s, get("/me/stances/history", "List how your stances have changed"),
		func(ctx context.Context, actor models.Actor, in *history) (models.Page[stances.Change], error) {
			return service.History(ctx, actor, in.Description, in.Paging)
		})
	act(s, remove("/me/stances/history", "Destroy the history of your stances"),
		func(ctx context.Context, actor models.Actor, _ *struct{}) error { return service.Forget(ctx, actor) })
	handle(s, get("/me/backings", "Count your backings"), plain(service.Backings))
}
