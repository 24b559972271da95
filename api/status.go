package api

import (
	"context"

	"auditorium/internal/health"
	"auditorium/models"
)

// Status adds the checks that moderators see.
func (s *Server) Status(service *health.Service) {
	handle(s, get("/status", "Check the instance's health"),
		func(ctx context.Context, actor models.Actor, _ *struct{}) (models.Page[health.Check], error) {
			return whole(service.Status(ctx, actor))
		})
}
