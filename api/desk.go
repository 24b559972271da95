package api

import (
	"context"

	"auditorium/governance/desk"
	"auditorium/models"
)

// Desk adds the operations of the desk, and each system's record.
func (s *Server) Desk(service *desk.Service) {
	handle(s, get("/desk", "Count, group and list findings"), func(ctx context.Context, actor models.Actor, in *desk.Query) (desk.Desk, error) {
		return service.Read(ctx, actor, *in)
	})
	act(s, post("/desk/seen", "Mark findings as seen"), func(ctx context.Context, actor models.Actor, in *withBody[desk.Mark]) error {
		return service.MarkSeen(ctx, actor, in.Body)
	})
	handle(s, get("/desk/table", "Sort findings, with your team's work on each"),
		func(ctx context.Context, actor models.Actor, in *desk.TableQuery) (desk.Table, error) {
			return service.Table(ctx, actor, *in)
		})
	handle(s, patch("/desk/findings", "Change your team's work on up to 100 findings"), body(service.Change))
	handle(s, get("/desk/findings/{id}", "Read your team's work on a finding, and the finding as an issue"), byID(service.Workpaper))
	handle(s, patch("/desk/findings/{id}", "Change your team's work on a finding"),
		idAndBody(func(ctx context.Context, actor models.Actor, id models.ID, change desk.WorkChange) (desk.Workpaper, error) {
			if _, err := service.Change(ctx, actor, desk.BulkChange{Findings: []models.ID{id}, WorkChange: change}); err != nil {
				return desk.Workpaper{}, err
			}
			return service.Workpaper(ctx, actor, id)
		}))
	handle(s, create("/desk/filters", "Save a filter"), body(service.Save))
	handle(s, get("/desk/filters", "List your saved filters"), shortList(service.Saved))
	act(s, remove("/desk/filters/{id}", "Remove your saved filter"), onID(service.Discard))

	handle(s, get("/systems", "List the systems that have findings"),
		func(ctx context.Context, _ models.Actor, in *models.Paging) (models.Page[desk.System], error) {
			return service.Systems(ctx, *in)
		})
	handle(s, get("/systems/{id}", "Read a system's record"), func(ctx context.Context, _ models.Actor, in *pageOf) (desk.Record, error) {
		return service.System(ctx, string(in.ID), in.Paging)
	})
}
