package api

import (
	"context"

	"auditorium/governance/dissent"
	"auditorium/models"
)

// Dissent adds the operations on dissent.
func (s *Server) Dissent(service *dissent.Service) {
	handle(s, create("/descriptions/{id}/dissents", "Dissent, or reply to a dissent"), idAndBody(service.Write))
	handle(s, get("/descriptions/{id}/dissents", "List the dissent, with its replies"),
		func(ctx context.Context, actor models.Actor, in *pageOf) (models.Page[dissent.Dissent], error) {
			return service.List(ctx, actor, in.ID, in.Paging)
		})
	handle(s, patch("/dissents/{id}", "Revise your dissent, or your consent"), idAndBody(service.Revise))
	act(s, put("/dissents/{id}/share", "Say that you share a dissent"),
		func(ctx context.Context, actor models.Actor, in *ByID) error {
			return service.Share(ctx, actor, in.ID, true)
		})
	act(s, remove("/dissents/{id}/share", "Say that you no longer share it"),
		func(ctx context.Context, actor models.Actor, in *ByID) error {
			return service.Share(ctx, actor, in.ID, false)
		})
	handle(s, create("/dissents/{id}/variant", "Offer your dissent's words as a variant"), byID(service.OfferAsVariant))
	handle(s, get("/dissents/{id}", "Read one dissent or reply"), byID(service.Get))
	act(s, remove("/dissents/{id}", "Withdraw your dissent"), onID(service.Withdraw))
}
