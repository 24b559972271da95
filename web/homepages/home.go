// Package homepages is the first page that anyone sees, with search and the members' guide.
package homepages

import (
	"auditorium/governance/home"
	"auditorium/governance/members"
	"auditorium/web/page"
	"auditorium/web/ui"
)

type handlers struct {
	overview *home.Service
	members  *members.Service
}

// Mount adds the pages.
func Mount(router *page.Router, overview *home.Service, members *members.Service) {
	h := handlers{overview: overview, members: members}
	router.Get("/", h.home)
	router.Post("/home/dismiss", h.dismiss)
	router.Get(ui.GuidePath, guide)
	router.Get("/guide/pictures/:name", guidePicture)
}

func (h handlers) home(r *page.Request) error {
	about, err := h.members.Introduction(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	home, err := h.overview.Home(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	if r.Actor.IsMember() {
		return r.Render(memberHome(about, home))
	}
	return r.Render(outsiderHome(about, home))
}

func (h handlers) dismiss(r *page.Request) error {
	if err := h.overview.Dismiss(r.Context(), r.Actor, home.Dismissal{Guide: home.Guide(r.Form("guide"))}); err != nil {
		return err
	}
	return r.Redirect("/")
}
