package responses

import (
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// HeldResponse is a response from another server that waits for a moderator.
type HeldResponse struct {
	ID      models.ID `json:"id"`
	Finding models.ID `json:"finding"`
	models.Statement
	From      string    `json:"from" doc:"The sender's fediverse handle."`
	LetterTo  string    `json:"letter_to,omitempty" doc:"In place of a handle: it came through the link in a letter to this developer."`
	CreatedAt time.Time `json:"created_at"`
}

// Waiting selects the responses that wait for a moderator.
func Waiting(tx *database.Tx) *gorm.DB {
	return policies.Unblocked(tx.Model(&models.Response{}), "responses.remote_actor").
		Where("held AND NOT withdrawn AND responses.moderation = ?", models.ModerationVisible).
		Where("finding_id IN (?)", policies.Findings(tx).Select("findings.id"))
}

// Held lists the responses that wait, on any finding, oldest first.
func (s *Service) Held(ctx context.Context, actor models.Actor, paging models.Paging) (models.Page[HeldResponse], error) {
	if err := policies.RequireModerator(actor); err != nil {
		return models.Page[HeldResponse]{}, err
	}
	order := database.Order[models.Response]{
		Table: "responses", OldestFirst: true, Key: func(r models.Response) (time.Time, models.ID) { return r.CreatedAt, r.ID },
	}
	return database.List(Waiting(s.DB.Read(ctx)), order, paging, database.Each(func(r models.Response) HeldResponse {
		return HeldResponse{ID: r.ID, Finding: r.FindingID, Statement: r.Statement, From: r.RemoteHandle, LetterTo: r.LetterTo, CreatedAt: r.CreatedAt}
	}))
}
