package api

import (
	"context"

	"auditorium/federation/outbox"
	"auditorium/models"
)

// Withdrawals adds the operation by which an author sees which servers were told of what they took back.
func (s *Server) Withdrawals(service *outbox.Service) {
	type withdrawalListing struct {
		Subject models.ID `query:"subject" doc:"Only those of this report, dissent or other record."`
		models.Paging
	}
	handle(s, get("/me/withdrawals", "List what you took back from findings, and how many servers were told"),
		func(ctx context.Context, actor models.Actor, in *withdrawalListing) (models.Page[outbox.Withdrawal], error) {
			return service.Withdrawals(ctx, actor, in.Subject, in.Paging)
		})
}
