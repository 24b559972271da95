package api

import (
	"context"

	"auditorium/federation/webhooks"
	"auditorium/models"
)

// Webhooks adds the operations on webhooks.
func (s *Server) Webhooks(service *webhooks.Service) {
	handle(s, create("/webhooks", "Add a webhook"), body(service.Create))
	handle(s, get("/webhooks", "List your webhooks"), shortList(service.List))
	handle(s, get("/webhooks/{id}", "Read your webhook"), byID(service.Get))
	act(s, remove("/webhooks/{id}", "Remove your webhook"), onID(service.Delete))
	handle(s, get("/peers/webhooks", "List everyone's webhooks, as a moderator"), paged(service.All))
	act(s, remove("/peers/webhooks/{id}", "End anyone's webhook, as a moderator"), onID(service.End))
	handle(s, post("/webhooks/{id}/test", "Call your webhook now"), byID(service.Test))
	handle(s, get("/webhooks/{id}/calls", "Read your webhook's log"),
		func(ctx context.Context, actor models.Actor, in *pageOf) (models.Page[webhooks.Call], error) {
			return service.Log(ctx, actor, in.ID, in.Paging)
		})
}
