package api

import (
	"context"

	"auditorium/governance/home"
	"auditorium/models"
)

// Home adds what the home page shows.
func (s *Server) Home(service *home.Service) {
	handle(s, get("/home", "Read what needs you, and what is new"), plain(service.Home))
	act(s, post("/home/dismiss", "Put the welcome or the moderator's checklist away"),
		func(ctx context.Context, actor models.Actor, in *withBody[home.Dismissal]) error {
			return service.Dismiss(ctx, actor, in.Body)
		})
}
