package api

import (
	"context"

	"auditorium/federation/positions"
	"auditorium/models"
)

// Positions adds the operations by which communities build on each other's findings.
func (s *Server) Positions(service *positions.Service) {
	handle(s, create("/findings/{id}/take-up", "Take up a received finding as a description"), idAndBody(service.TakeUp))
	handle(s, get("/findings/{id}/communities", "See where a finding came from, and what other communities made of it"), byID(service.Network))
	handle(s, get("/descriptions/{id}/provenance", "See which finding a description was taken up from"),
		byID(func(ctx context.Context, actor models.Actor, id models.ID) (*models.Source, error) {
			source, err := service.Source(ctx, actor, id)
			if err == nil && source == nil {
				err = models.NotFound()
			}
			return source, err
		}))
}
