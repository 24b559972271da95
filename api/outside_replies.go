package api

import (
	"context"

	"auditorium/federation/replies"
	"auditorium/models"
)

// OutsideReplies adds the operations on replies from other servers.
func (s *Server) OutsideReplies(service *replies.Service) {
	handle(s, get("/findings/{id}/replies", "List a finding's replies from other servers"),
		func(ctx context.Context, _ models.Actor, in *pageOf) (models.Page[replies.Reply], error) {
			return service.List(ctx, in.ID, in.Paging)
		})
	type listing struct {
		State replies.State `query:"state" enum:"held,shown,hidden" default:"held"`
		models.Paging
	}
	handle(s, get("/replies", "List outside replies to review"),
		func(ctx context.Context, actor models.Actor, in *listing) (models.Page[replies.Reply], error) {
			return service.Review(ctx, actor, in.State, in.Paging)
		})
	handle(s, get("/replies/{id}", "Read an outside reply, as a moderator"), byID(service.Get))
	act(s, post("/replies/{id}/recognise", "Recognise an outside reply as a practitioner's response"),
		func(ctx context.Context, actor models.Actor, in *withIDAndBody[replies.Reading]) error {
			return service.Recognise(ctx, actor, in.ID, in.Body)
		})
	act(s, patch("/replies/{id}", "Show or hide an outside reply"), func(ctx context.Context, actor models.Actor, in *withIDAndBody[replies.Decision]) error {
		return service.Decide(ctx, actor, in.ID, in.Body)
	})
}
