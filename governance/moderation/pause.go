package moderation

import (
	"context"

	"auditorium/audit/backends/usage"
	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Pause stops or resumes a model back end.
type Pause struct {
	Paused bool `json:"paused"`
}

// PauseBackend lets a moderator stop new calls to a back end. What is queued waits until it is resumed.
func (s *Service) PauseBackend(ctx context.Context, actor models.Actor, name models.ID, pause Pause) (usage.Backend, error) {
	if err := policies.RequireModerator(actor); err != nil {
		return usage.Backend{}, err
	}
	backend, found := s.Backends.Find(string(name))
	if !found {
		return usage.Backend{}, models.NotFound()
	}
	entry := models.EntryBackendResumed
	if pause.Paused {
		entry = models.EntryBackendPaused
	}
	return database.Change(ctx, s.DB, func(tx *database.Tx) (usage.Backend, error) {
		changed, err := usage.SetPaused(tx, backend.Name, pause.Paused)
		if err == nil && changed {
			err = ledger.Append(tx, entry, actor.ID, "", ledger.Details{"backend": backend.Name})
		}
		if err != nil {
			return usage.Backend{}, err
		}
		return usage.View(tx, actor, backend.Info)
	})
}
