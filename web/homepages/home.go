// Package homepages is the first page that anyone sees.
package homepages

import (
	"auditorium/governance/members"
	"auditorium/web/page"
)

// Mount adds the page.
func Mount(router *page.Router, members *members.Service) {
	router.Get("/", func(r *page.Request) error {
		community, err := members.Community(r.Context(), r.Actor)
		if err != nil {
			return err
		}
		return r.Render(homePage(community))
	})
}
