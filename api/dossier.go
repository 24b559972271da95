package api

import (
	"context"

	"auditorium/governance/dossier"
	"auditorium/models"
)

// Dossier adds the operation that puts findings together as one document.
func (s *Server) Dossier(service *dossier.Service) {
	handle(s, get("/dossier", "Put chosen or filtered findings together as one dated document"),
		func(ctx context.Context, _ models.Actor, in *dossier.Query) (dossier.Dossier, error) {
			return service.Compose(ctx, *in)
		})
}
