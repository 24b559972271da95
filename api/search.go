package api

import (
	"context"

	"auditorium/governance/lookup"
	"auditorium/models"
)

// Search adds the search across all that the caller may see.
func (s *Server) Search(service *lookup.Service) {
	type asking struct {
		lookup.Question
		models.Paging
	}
	handle(s, get("/search", "Search all that you may see"), func(ctx context.Context, actor models.Actor, in *asking) (models.Page[lookup.Result], error) {
		return service.Search(ctx, actor, in.Question, in.Paging)
	})
}
