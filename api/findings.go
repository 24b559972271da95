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
			return service.Whole(ctx, in.ID)
		})
	type part struct {
		ByID
		models.Paging
	}
	handle(s, get("/findings/{id}/reports", "List a finding's reports, each with all of its evidence"),
		func(ctx context.Context, _ models.Actor, in *part) (models.Page[findings.Report], error) {
			return service.Reports(ctx, in.ID, in.Paging)
		})
	handle(s, get("/findings/{id}/dissents", "List the dissent that travels with a finding"),
		func(ctx context.Context, _ models.Actor, in *part) (models.Page[findings.Dissent], error) {
			return service.Dissents(ctx, in.ID, in.Paging)
		})
	handle(s, get("/descriptions/{id}/preview", "See a description as outsiders would"), byID(service.Preview))
}
