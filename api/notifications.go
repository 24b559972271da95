package api

import (
	"context"

	"auditorium/internal/notify"
	"auditorium/models"
)

// Notifications adds the caller's notifications and their settings.
func (s *Server) Notifications(service *notify.Service) {
	handle(s, get("/notifications", "List your notifications"), paged(service.List))
	act(s, post("/notifications/seen", "Mark all your notifications as seen"),
		func(ctx context.Context, actor models.Actor, _ *struct{}) error { return service.MarkSeen(ctx, actor) })
	handle(s, get("/notifications/settings", "Read which topics you are told about"), plain(service.Settings))
	handle(s, put("/notifications/settings", "Choose which topics you are told about"), body(service.Choose))
}
