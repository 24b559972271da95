package api

import (
	"context"

	"auditorium/governance/findings"
	"auditorium/governance/members"
	"auditorium/governance/proposals"
	"auditorium/models"
)

// Proposals adds the operations on votes.
func (s *Server) Proposals(service *proposals.Service, published *findings.Service) {
	type listing struct {
		proposals.Filter
		models.Paging
	}
	handle(s, get("/proposals/new", "Read how a vote would be decided, and what it could be about"),
		func(ctx context.Context, actor models.Actor, in *proposals.Intent) (proposals.Preparation, error) {
			return service.Prepare(ctx, actor, *in)
		})
	handle(s, post("/proposals/preview", "See what a motion would publish, as outsiders would"), body(published.PreviewMotion))
	handle(s, create("/proposals", "Open a vote"), body(service.Propose))
	handle(s, get("/proposals", "List votes"),
		func(ctx context.Context, actor models.Actor, in *listing) (models.Page[proposals.Proposal], error) {
			return service.List(ctx, actor, in.Filter, in.Paging)
		})
	handle(s, get("/proposals/{id}", "Read a vote"), byID(service.Get))
	handle(s, get("/proposals/{id}/preview", "See what a vote would publish, as outsiders would"), byID(published.PreviewProposal))
	handle(s, remove("/proposals/{id}", "Withdraw your proposal"), byID(service.Withdraw))
	handle(s, put("/proposals/{id}/ballot", "Cast or change your ballot"), idAndBody(service.Cast))
	handle(s, put("/proposals/{id}/candidacy", "Stand in an election, or stand no longer"), idAndBody(service.Stand))
	handle(s, get("/proposals/{id}/ballots", "List a closed vote's receipts and choices"), allOf(service.Ballots))
	handle(s, get("/proposals/{id}/recount", "Count a closed vote again, and hold it against the ledger"), byID(service.Recount))
	s.remarks(service)
}

func (s *Server) remarks(service *proposals.Service) {
	handle(s, create("/proposals/{id}/remarks", "Take part in a vote's discussion"), idAndBody(service.Discuss))
	handle(s, get("/proposals/{id}/remarks", "Read a vote's discussion"),
		func(ctx context.Context, actor models.Actor, in *pageOf) (models.Page[proposals.Remark], error) {
			return service.Remarks(ctx, actor, in.ID, in.Paging)
		})
	handle(s, create("/proposals/{id}/outcome", "State what a vote decided, and what happens next"), idAndBody(service.Conclude))
	act(s, patch("/remarks/{id}", "Reword your remark"),
		func(ctx context.Context, actor models.Actor, in *withIDAndBody[proposals.Statement]) error {
			return service.Reword(ctx, actor, in.ID, in.Body)
		})
	act(s, remove("/remarks/{id}", "Withdraw your remark"), onID(service.Retract))
}

// Office adds the operations on a moderator's own term.
func (s *Server) Office(service *members.Service) {
	act(s, post("/me/step-down", "End your term as a moderator"),
		func(ctx context.Context, actor models.Actor, in *withBody[members.Resignation]) error {
			return service.StepDown(ctx, actor, in.Body)
		})
}
