// Package searchpages is the search box and its results.
package searchpages

import (
	"context"

	"auditorium/governance/lookup"
	"auditorium/internal/search"
	"auditorium/web/page"
	"auditorium/web/ui"
)

// Mount adds the page.
func Mount(router *page.Router, service *lookup.Service) {
	router.Get("/search", func(r *page.Request) error {
		question := lookup.Question{Text: r.Query("q"), Kind: search.Kind(r.Query("kind"))}
		found, err := service.Search(r.Context(), r.Actor, question, r.Paging())
		if err != nil {
			return err
		}
		return r.Render(searchPage(question, found))
	})
}

func kinds(ctx context.Context) []ui.Choice {
	return append([]ui.Choice{{Label: "search.kind.any"}}, ui.Choices("search.kind", lookup.Kinds(ui.Current(ctx).Actor))...)
}
