package api

import (
	"context"

	"auditorium/audit/reports"
	"auditorium/models"
)

// Reports adds the operations on reports.
func (s *Server) Reports(service *reports.Service) {
	type listing struct {
		reports.Filter
		models.Paging
	}
	handle(s, create("/reports", "File a report"), body(service.File))
	handle(s, get("/reports", "List reports"),
		func(ctx context.Context, actor models.Actor, in *listing) (models.Page[reports.Report], error) {
			return service.List(ctx, actor, in.Filter, in.Paging)
		})
	handle(s, get("/reports/{id}", "Read a report"), byID(service.Get))
	handle(s, patch("/reports/{id}", "Revise your report, its audience or your consent"), idAndBody(service.Revise))
	act(s, remove("/reports/{id}", "Withdraw your report"), onID(service.Withdraw))
}
