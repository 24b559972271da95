package api

import (
	"context"

	"auditorium/audit/backends/usage"
	"auditorium/governance/moderation"
	"auditorium/models"
)

// Backends adds the operations on model back ends.
func (s *Server) Backends(meter *usage.Meter, moderating *moderation.Service) {
	handle(s, get("/backends", "List the model back ends"),
		plain(func(ctx context.Context, actor models.Actor) (models.Page[usage.Backend], error) {
			overview, err := meter.Overview(ctx, actor)
			return whole(overview.Backends, err)
		}))
	handle(s, get("/me/allowance", "See how many runs you have left today"),
		plain(func(ctx context.Context, actor models.Actor) (usage.Allowance, error) {
			overview, err := meter.Overview(ctx, actor)
			return overview.Allowance, err
		}))
	handle(s, patch("/backends/{id}", "Pause or resume a back end, as a moderator"), idAndBody(moderating.PauseBackend))
}
