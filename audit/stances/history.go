package stances

import (
	"context"
	"time"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Change is one line of a member's own history.
type Change struct {
	ID          models.ID         `json:"id"`
	Description models.ID         `json:"description"`
	Title       string            `json:"title"`
	Version     int               `json:"version"`
	Kind        models.StanceKind `json:"stance" doc:"adopt, reject, modify, or none where it was taken back."`
	Wording     string            `json:"wording,omitempty"`
	Backing     bool              `json:"backing"`
	At          time.Time         `json:"at"`
}

// History is how the actor's stances have changed, newest first: on one description or, with no id, on all.
func (s *Service) History(ctx context.Context, actor models.Actor, description models.ID, paging models.Paging) (models.Page[Change], error) {
	if err := policies.RequireAccount(actor); err != nil {
		return models.Page[Change]{}, err
	}
	tx := s.DB.Read(ctx)
	query := policies.StanceChanges(tx, actor).Where(&models.StanceChange{DescriptionID: description})
	order := database.Order[models.StanceChange]{
		Table: "stance_changes", Key: func(c models.StanceChange) (time.Time, models.ID) { return c.CreatedAt, c.ID },
	}
	return database.List(query, order, paging, func(rows []models.StanceChange) ([]Change, error) { return Changes(tx, rows) })
}

// Changes shows records that came through policies.StanceChanges.
func Changes(tx *database.Tx, rows []models.StanceChange) ([]Change, error) {
	ids := lists.Map(rows, func(c models.StanceChange) models.ID { return c.VersionID })
	versions, err := database.Keyed(tx.Select("id", "number", "title").Where("id IN ?", ids), func(v models.DescriptionVersion) models.ID { return v.ID })
	return lists.Map(rows, func(row models.StanceChange) Change {
		version := versions[row.VersionID]
		return Change{
			ID: row.ID, Description: row.DescriptionID, Title: version.Title, Version: version.Number,
			Kind: row.Kind, Wording: row.Wording, Backing: row.Backing, At: row.CreatedAt,
		}
	}), err
}

// Forget destroys the actor's history. Their present stances stay.
func (s *Service) Forget(ctx context.Context, actor models.Actor) error {
	if err := policies.RequireAccount(actor); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		return tx.Where("member_id = ?", actor.ID).Delete(&models.StanceChange{}).Error
	})
}
