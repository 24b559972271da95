package homepages

import (
	"context"

	"auditorium/governance/search"
	"auditorium/internal/fulltext"
	"auditorium/web/page"
	"auditorium/web/ui"
)

// MountSearch adds the page.
func MountSearch(router *page.Router, service *search.Service) {
	router.Get("/search", func(r *page.Request) error {
		question := search.Question{Text: r.Query("q"), Kind: fulltext.Kind(r.Query("kind"))}
		found, err := service.Search(r.Context(), r.Actor, question, r.Paging())
		if err != nil {
			return err
		}
		return r.Render(searchPage(question, found))
	})
}

func searchKinds(ctx context.Context) []ui.Choice {
	return append([]ui.Choice{{Label: "search.kind.any"}}, ui.Choices("search.kind", search.Kinds(ui.Current(ctx).Actor))...)
}
