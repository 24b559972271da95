package api

import (
	"context"

	"auditorium/audit/descriptions"
	"auditorium/models"
)

// Descriptions adds the operations on descriptions and their links to reports.
func (s *Server) Descriptions(service *descriptions.Service) {
	type listing struct {
		descriptions.Filter
		models.Paging
	}
	type link struct {
		ByID
		Report models.ID `path:"report"`
	}
	handle(s, create("/descriptions", "Write a description"), body(service.Write))
	handle(s, get("/descriptions", "List descriptions"),
		func(ctx context.Context, actor models.Actor, in *listing) (models.Page[descriptions.Description], error) {
			return service.List(ctx, actor, in.Filter, in.Paging)
		})
	handle(s, get("/descriptions/{id}", "Read the version in force"), byID(service.Get))
	handle(s, patch("/descriptions/{id}", "Write a new version"), idAndBody(service.Edit))
	act(s, remove("/descriptions/{id}", "Withdraw your description, or your authorship once it is the community's"), onID(service.Withdraw))
	handle(s, get("/descriptions/{id}/spread", "Count the linked reports by month and by model version"), byID(service.Spread))
	handle(s, get("/descriptions/{id}/versions", "List the versions"),
		func(ctx context.Context, actor models.Actor, in *ByID) (models.Page[descriptions.Version], error) {
			return whole(service.Versions(ctx, actor, in.ID))
		})
	act(s, put("/descriptions/{id}/reports/{report}", "Link a report"),
		func(ctx context.Context, actor models.Actor, in *link) error {
			return service.Link(ctx, actor, in.ID, in.Report)
		})
	act(s, post("/descriptions/{id}/reports", "Link several reports: all, or none"),
		func(ctx context.Context, actor models.Actor, in *withIDAndBody[descriptions.Linking]) error {
			return service.LinkMany(ctx, actor, in.ID, in.Body)
		})
	act(s, remove("/descriptions/{id}/reports/{report}", "Unlink a report"),
		func(ctx context.Context, actor models.Actor, in *link) error {
			return service.Unlink(ctx, actor, in.ID, in.Report)
		})
}
