package api

import (
	"context"

	"auditorium/governance/search"
	"auditorium/models"
)

// Search adds the search across all that the caller may see.
func (s *Server) Search(service *search.Service) {
	type asking struct {
		search.Question
		models.Paging
	}
	handle(s, get("/search", "Search all that you may see"), func(ctx context.Context, actor models.Actor, in *asking) (models.Page[search.Result], error) {
		return service.Search(ctx, actor, in.Question, in.Paging)
	})
}
