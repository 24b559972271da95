package workbenchpages

import (
	"auditorium/audit/backends/usage"
	"auditorium/governance/moderation"
	"auditorium/web/page"
)

type backendHandlers struct {
	meter      *usage.Meter
	moderation *moderation.Service
}

// MountBackends adds the pages.
func MountBackends(router *page.Router, meter *usage.Meter, moderating *moderation.Service) {
	h := backendHandlers{meter, moderating}
	router.Get("/backends", h.list)
	router.Post("/backends/:id", h.setPaused)
}

func (h backendHandlers) list(r *page.Request) error {
	overview, err := h.meter.Overview(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	return r.Render(backendsPage(overview))
}

func (h backendHandlers) setPaused(r *page.Request) error {
	backend, err := h.moderation.PauseBackend(r.Context(), r.Actor, r.ID(), moderation.Pause{Paused: r.Checked("paused")})
	if err != nil {
		return err
	}
	if backend.Paused {
		return r.Done("/backends", "backend.paused", "backend", backend.Label)
	}
	return r.Done("/backends", "backend.resumed", "backend", backend.Label)
}
