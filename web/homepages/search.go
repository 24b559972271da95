package homepages

import (
	"auditorium/governance/search"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

// MountSearch adds the page.
func MountSearch(router *page.Router, service *search.Service) {
	router.Get("/search", func(r *page.Request) error {
		question := search.Question{Text: r.Query("q"), Kind: models.TargetKind(r.Query("kind"))}
		found, err := service.Search(r.Context(), r.Actor, question, r.Paging())
		if err != nil {
			return err
		}
		return r.Render(searchPage(question, service.Findable(r.Actor), found))
	})
}

func searchKinds(kinds []models.TargetKind) []ui.Choice {
	return append([]ui.Choice{{Label: "search.kind.any"}}, ui.Choices("search.kind", kinds)...)
}
