package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"auditorium/governance/departure"
	"auditorium/models"
)

// Departure adds exporting and erasing one's own data.
func (s *Server) Departure(service *departure.Service) {
	type erasure struct {
		Confirm string `query:"confirm" doc:"Your handle."`
	}
	register(s, get("/me/export", "Download a zip of everything that is yours"),
		func(ctx context.Context, actor models.Actor, _ *struct{}) (*huma.StreamResponse, error) {
			if !actor.SignedIn() {
				return nil, models.Unauthenticated()
			}
			return &huma.StreamResponse{Body: func(out huma.Context) {
				out.SetHeader("Content-Type", "application/zip")
				out.SetHeader("Content-Disposition", `attachment; filename="auditorium-export.zip"`)
				if err := service.Export(ctx, actor, out.BodyWriter()); err != nil {
					s.log.ErrorContext(ctx, "export failed", "error", err)
					panic(http.ErrAbortHandler) // So that half an archive does not pass for a whole one.
				}
			}}, nil
		})
	act(s, remove("/me", "Erase your account and all that you wrote"),
		func(ctx context.Context, actor models.Actor, in *erasure) error {
			return service.Erase(ctx, actor, in.Confirm)
		})
}
