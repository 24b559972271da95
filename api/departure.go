package api

import (
	"context"
	"io"

	"github.com/danielgtaylor/huma/v2"

	"auditorium/governance/members"
	"auditorium/models"
)

// Departure adds exporting and erasing one's own data.
func (s *Server) Departure(service *members.Departures) {
	type erasure struct {
		Confirm string `query:"confirm" doc:"Your handle."`
	}
	register(s, get("/me/export", "Download a zip of everything that is yours"),
		func(ctx context.Context, actor models.Actor, _ *struct{}) (*huma.StreamResponse, error) {
			if err := service.MayExport(ctx, actor); err != nil {
				return nil, err
			}
			return s.download("auditorium-export.zip", "application/zip", func(w io.Writer) error { return service.Export(ctx, actor, w) }), nil
		})
	act(s, remove("/me", "Erase your account and all that you wrote"),
		func(ctx context.Context, actor models.Actor, in *erasure) error {
			return service.Erase(ctx, actor, in.Confirm)
		})
}
