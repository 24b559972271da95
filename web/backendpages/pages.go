// Package backendpages shows the model back ends, and lets moderators pause them.
package backendpages

import (
	"auditorium/audit/backends/usage"
	"auditorium/governance/moderation"
	"auditorium/web/page"
)

type handlers struct {
	meter      *usage.Meter
	moderation *moderation.Service
}

// Mount adds the pages.
func Mount(router *page.Router, meter *usage.Meter, moderating *moderation.Service) {
	h := handlers{meter, moderating}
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
	backend, err := h.moderation.PauseBackend(r.Context(), r.Actor, r.ID(), moderation.Pause{Paused: r.Checked("paused")})
	if err != nil {
		return err
	}
	if backend.Paused {
		return r.Done("/backends", "backend.paused", "backend", backend.Label)
	}
	return r.Done("/backends", "backend.resumed", "backend", backend.Label)
}
