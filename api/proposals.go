package api

import (
	"context"

	"auditorium/governance/proposals"
	"auditorium/models"
)

// Proposals adds the operations on votes.
func (s *Server) Proposals(service *proposals.Service) {
	type listing struct {
		proposals.Filter
		models.Paging
	}
	handle(s, create("/proposals", "Open a vote"), body(service.Propose))
	handle(s, get("/proposals", "List votes"),
		func(ctx context.Context, actor models.Actor, in *listing) (models.Page[proposals.Proposal], error) {
			return service.List(ctx, actor, in.Filter, in.Paging)
		})
	handle(s, get("/proposals/{id}", "Read a vote"), byID(service.Get))
	handle(s, remove("/proposals/{id}", "Withdraw your proposal"), byID(service.Withdraw))
	handle(s, put("/proposals/{id}/ballot", "Cast or change your ballot"), idAndBody(service.Cast))
	handle(s, get("/proposals/{id}/ballots", "List a closed vote's receipts and choices"),
		func(ctx context.Context, actor models.Actor, in *ByID) (models.Page[models.Ballot], error) {
			return whole(service.Ballots(ctx, actor, in.ID))
		})
}
