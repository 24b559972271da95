// Package backendpages shows the model back ends, and lets moderators pause them.
package backendpages

import (
	"auditorium/audit/backends/usage"
	"auditorium/web/page"
)

type handlers struct{ meter *usage.Meter }

// Mount adds the pages.
func Mount(router *page.Router, meter *usage.Meter) {
	h := handlers{meter}
	router.Get("/backends", h.list)
	router.Post("/backends/:id", h.setPaused)
}

func (h handlers) list(r *page.Request) error {
	overview, err := h.meter.Overview(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	return r.Render(listPage(overview))
}

func (h handlers) setPaused(r *page.Request) error {
	backend, err := h.meter.SetPaused(r.Context(), r.Actor, r.ID(), usage.Pause{Paused: r.Checked("paused")})
	if err != nil {
		return err
	}
	if backend.Paused {
		return r.Done("/backends", "backend.paused", "backend", backend.Label)
	}
	return r.Done("/backends", "backend.resumed", "backend", backend.Label)
}
