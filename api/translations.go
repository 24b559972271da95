package api

import (
	"context"

	"auditorium/audit/translations"
	"auditorium/models"
)

// Translations adds the operations on members' translations of descriptions.
func (s *Server) Translations(service *translations.Service) {
	type ofVersion struct {
		ByID
		Version int `query:"version" doc:"The one in force if left out."`
	}
	handle(s, get("/descriptions/{id}/translations", "List the translations of one version of a description"),
		func(ctx context.Context, actor models.Actor, in *ofVersion) (translations.Translated, error) {
			return service.Of(ctx, actor, in.ID, in.Version)
		})
	handle(s, create("/descriptions/{id}/translations", "Offer a translation, or replace your own"), idAndBody(service.Offer))
	handle(s, get("/translations/{id}", "Read a translation"), byID(service.Get))
	act(s, remove("/translations/{id}", "Delete your translation"), onID(service.Withdraw))
}
