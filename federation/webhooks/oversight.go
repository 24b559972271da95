package webhooks

import (
	"context"
	"time"

	"auditorium/federation/vocab"
	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
)

// Overview is what moderators see of anyone's webhook: where findings go. Its path may hold a secret, and its filter is its owner's affair.
type Overview struct {
	ID        models.ID `json:"id"`
	Server    string    `json:"server"`
	Owner     string    `json:"owner" doc:"The handle of the account that added it."`
	Blocked   bool      `json:"blocked" doc:"Its server is kept out, so it is told only of withdrawals."`
	CreatedAt time.Time `json:"created_at"`
}

// All lists everyone's webhooks, newest first.
func (s *Service) All(ctx context.Context, actor models.Actor, paging models.Paging) (models.Page[Overview], error) {
	if err := policies.RequireModerator(actor); err != nil {
		return models.Page[Overview]{}, err
	}
	tx := s.DB.Read(ctx)
	order := database.Order[models.Webhook]{Table: "webhooks", Key: func(w models.Webhook) (time.Time, models.ID) { return w.CreatedAt, w.ID }}
	return database.List(tx.DB, order, paging, func(rows []models.Webhook) ([]Overview, error) {
		owners, err := database.Keyed(tx.Where("id IN ?", lists.Map(rows, func(w models.Webhook) models.ID { return w.OwnerID })),
			func(m models.Member) models.ID { return m.ID })
		if err != nil {
			return nil, err
		}
		views := make([]Overview, len(rows))
		for i, row := range rows {
			admitted, err := s.admits(tx, row.URL)
			if err != nil {
				return nil, err
			}
			views[i] = Overview{ID: row.ID, Server: vocab.Origin(row.URL), Owner: owners[row.OwnerID].Handle, Blocked: !admitted, CreatedAt: row.CreatedAt}
		}
		return views, nil
	})
}

// End removes anyone's webhook. It is a moderator's act, which goes on the ledger and is told to the owner.
func (s *Service) End(ctx context.Context, actor models.Actor, id models.ID) error {
	if err := policies.RequireModerator(actor); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		row, err := database.One[models.Webhook](tx.Where("id = ?", id))
		if err != nil {
			return err
		}
		if err := tx.Delete(&row).Error; err != nil {
			return err
		}
		if err := notify.Send(tx, models.NoticeWebhookEnded, "/webhooks", row.OwnerID); err != nil {
			return err
		}
		return ledger.Append(tx, models.EntryWebhookEnded, actor.ID, id, nil)
	})
}
