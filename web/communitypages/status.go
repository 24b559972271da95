package communitypages

import (
	"auditorium/internal/health"
	"auditorium/web/page"
	"auditorium/web/ui"
)

// MountStatus adds the status page.
func MountStatus(router *page.Router, service *health.Service) {
	router.Get("/status", func(r *page.Request) error {
		checks, err := service.Status(r.Context(), r.Actor)
		if err != nil {
			return err
		}
		return r.Render(statusPage(checks))
	})
}

func statusTone(verdict health.Verdict) ui.Tone {
	return map[health.Verdict]ui.Tone{health.OK: ui.Good, health.Warning: ui.Caution, health.Failed: ui.Problem}[verdict]
}
