package api

import (
	"context"

	"auditorium/federation/webhooks"
	"auditorium/models"
)

// Webhooks adds the operations on the caller's webhooks.
func (s *Server) Webhooks(service *webhooks.Service) {
	handle(s, create("/webhooks", "Add a webhook"), body(service.Create))
	handle(s, get("/webhooks", "List your webhooks"), shortList(service.List))
	handle(s, get("/webhooks/{id}", "Read your webhook"), byID(service.Get))
	act(s, remove("/webhooks/{id}", "Remove your webhook"), onID(service.Delete))
	handle(s, post("/webhooks/{id}/test", "Call your webhook now"), byID(service.Test))
	handle(s, get("/webhooks/{id}/calls", "Read your webhook's log"),
		func(ctx context.Context, actor models.Actor, in *pageOf) (models.Page[webhooks.Call], error) {
			return service.Log(ctx, actor, in.ID, in.Paging)
		})
}
