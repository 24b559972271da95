package api

import (
	"context"

	"auditorium/governance/findings"
	"auditorium/models"
)

// Findings adds the operations on findings.
func (s *Server) Findings(service *findings.Service) {
	type listing struct {
		findings.Filter
		models.Paging
	}
	handle(s, get("/findings", "List findings, local and received"),
		func(ctx context.Context, _ models.Actor, in *listing) (models.Page[findings.Finding], error) {
			return service.List(ctx, in.Filter, in.Paging)
		})
	handle(s, get("/findings/{id}", "Read a finding"),
		func(ctx context.Context, _ models.Actor, in *ByID) (findings.Finding, error) {
			return service.Get(ctx, in.ID)
		})
	handle(s, get("/descriptions/{id}/preview", "See a description as outsiders would"), byID(service.Preview))
}
