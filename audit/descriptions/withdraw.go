package descriptions

import (
	"context"

	"auditorium/internal/database"
	"auditorium/internal/search"
	"auditorium/models"
	"auditorium/policies"
)

// Withdraw takes back the actor's own description. Once it is the community's, only their authorship goes.
// It needs no membership: someone who was removed can still take their words back.
func (s *Service) Withdraw(ctx context.Context, actor models.Actor, id models.ID) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if err := policies.RequireAccount(actor); err != nil {
			return err
		}
		own, err := database.One[models.Description](policies.Unmoderated(tx.Where("id = ? AND author_id = ?", id, actor.ID), "descriptions", actor))
		if err == nil {
			return s.withdraw(tx, own)
		}
		if !models.IsKind(err, models.KindNotFound) {
			return err
		}
		if _, err := Find(tx, actor, id); err != nil {
			return err
		}
		return models.Forbidden(models.Msg("description.error.not_yours"))
	})
}

// Leave withdraws every description and variant of a member's, as a step of erasing their account.
func (s *Service) Leave(tx *database.Tx, member models.ID) error {
	if err := tx.Where("author_id = ?", member).Delete(&models.Variant{}).Error; err != nil {
		return err
	}
	rows, err := database.All[models.Description](tx.Where("author_id = ?", member))
	for i := 0; err == nil && i < len(rows); i++ {
		err = s.withdraw(tx, rows[i])
	}
	return err
}

func (s *Service) withdraw(tx *database.Tx, description models.Description) error {
	communal, err := database.Exists(tx.Model(&models.Description{}).Where(`id = @id AND (
		EXISTS (SELECT 1 FROM description_versions WHERE description_id = @id AND accepted_at IS NOT NULL)
		OR EXISTS (SELECT 1 FROM findings WHERE description_id = @id)
		OR EXISTS (SELECT 1 FROM stances WHERE description_id = @id AND member_id <> @author AND kind <> @reject)
		OR EXISTS (SELECT 1 FROM variants WHERE description_id = @id AND author_id <> @author))`,
		map[string]any{"id": description.ID, "author": description.AuthorID, "reject": models.StanceReject}))
	if err != nil {
		return err
	}
	change := models.Description{Withdrawn: !communal}
	if err := tx.Model(&description).Select("author_id", "credit", "withdrawn").Updates(change).Error; err != nil {
		return err
	}
	if communal {
		return s.Jobs.PublicChanged(tx, models.PublicChange{Description: description.ID})
	}
	return destroy(tx, description.ID)
}

// destroy leaves nothing of a description, unless it has dissent: that stays, under an empty marker.
func destroy(tx *database.Tx, id models.ID) error {
	disputed, err := database.Exists(tx.Model(&models.Dissent{}).Where("description_id = ?", id))
	if err != nil {
		return err
	}
	if !disputed {
		return tx.Delete(&models.Description{ID: id}).Error
	}
	for _, table := range []string{"description_reports", "stances", "stance_changes", "counted_stances", "stance_snapshots", "backings", "variants"} {
		if err := tx.Exec("DELETE FROM "+table+" WHERE description_id = ?", id).Error; err != nil {
			return err
		}
	}
	err = tx.Model(&models.DescriptionVersion{}).Where("description_id = ?", id).
		Select("title", "text", "instead", "systems", "harm_tags", "group_tags", "severity").Updates(models.DescriptionVersion{}).Error
	if err != nil {
		return err
	}
	return search.Index(tx, search.Description, id)
}
