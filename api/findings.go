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
		Since string `query:"updated_since" doc:"A time in RFC 3339, or a day. Lists what changed then or later, the earliest first, with withdrawals."`
		models.Paging
	}
	handle(s, get("/findings", "List findings, local and received"),
		func(ctx context.Context, _ models.Actor, in *listing) (models.Page[findings.Finding], error) {
			if in.Since == "" {
				return service.List(ctx, in.Filter, in.Paging)
			}
			since, err := findings.ParseTime("updated_since", in.Since)
			if err != nil {
				return models.Page[findings.Finding]{}, err
			}
			return service.Changes(ctx, in.Filter, since, in.Paging)
		})
	handle(s, get("/findings/{id}", "Read a finding"),
		func(ctx context.Context, _ models.Actor, in *ByID) (findings.Finding, error) {
			return service.Get(ctx, in.ID)
		})
	handle(s, get("/descriptions/{id}/preview", "See a description as outsiders would"), byID(service.Preview))
}
