package stances

import (
	"auditorium/internal/database"
	"auditorium/internal/sealing"
	"auditorium/models"
)

// A purge must find every copy of a variant's words, and cannot compare those that are sealed. So a copy is marked when its owner is there.

// variantSaying is the variant of a description that has exactly these words, if any.
func variantSaying(tx *database.Tx, description models.ID, wording string) (models.ID, error) {
	if wording == "" {
		return "", nil
	}
	variants, err := database.All[models.Variant](tx.Select("id", "wording").Where("description_id = ?", description).Order("id"))
	for _, variant := range variants { // Compared here, so that private words are in no query that a database might log.
		if variant.Wording == wording {
			return variant.ID, err
		}
	}
	return "", err
}

// markSame marks its author's copies of a variant that they have just offered, in place of all copies of its earlier words.
func markSame(tx *database.Tx, variant models.Variant) error {
	for _, table := range []string{"stances", "stance_changes"} {
		if err := tx.Table(table).Where("description_id = ? AND same_as = ?", variant.DescriptionID, variant.ID).UpdateColumn("same_as", nil).Error; err != nil {
			return err
		}
		own := tx.Table(table).Select("id", "wording").Where("member_id = ? AND description_id = ?", variant.AuthorID, variant.DescriptionID)
		copies, err := database.All[models.StanceChange](sealing.InReach(own, table))
		for i := 0; err == nil && i < len(copies); i++ {
			if copies[i].Wording == variant.Wording {
				err = tx.Table(table).Where("id = ?", copies[i].ID).UpdateColumn("same_as", variant.ID).Error
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
