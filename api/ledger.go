package api

import (
	"context"

	"auditorium/governance/ledger"
	"auditorium/models"
)

// Ledger adds the operations on the record of every use of power.
func (s *Server) Ledger(service *ledger.Service) {
	type listing struct {
		ledger.Filter
		models.Paging
	}
	handle(s, get("/ledger", "Read the ledger, newest first"),
		func(ctx context.Context, actor models.Actor, in *listing) (models.Page[ledger.Entry], error) {
			return service.List(ctx, actor, in.Filter, in.Paging)
		})
	handle(s, get("/ledger/head", "Read the ledger's signed head"), plain(service.Head))
}
