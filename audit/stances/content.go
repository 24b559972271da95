package stances

import (
	"fmt"

	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Content declares variants to moderation, and the copies that stances keep of variants and descriptions.
func Content() content.Kind {
	return content.Kind{
		Name: models.TargetVariant, Table: "variants", Path: models.VariantPath,
		Text:       content.Text{Columns: content.Signed + "t.wording AS text, t.description_id AS parent_id"},
		Moderation: content.Moderation{Visible: policies.Variants, Purge: purgeVariant},
		PurgeCopies: map[models.TargetKind]content.Step{
			models.TargetDescription: func(tx *database.Tx, id models.ID) error {
				return tx.Exec("UPDATE stances SET title = '', text = '', instead = '' WHERE description_id = ?", id).Error
			},
		},
	}
}

func purgeVariant(tx *database.Tx, id models.ID) error {
	for _, table := range []string{"stances", "stance_changes"} {
		// Its author's own copy does not name it, and is found by its words.
		err := tx.Exec(fmt.Sprintf(`UPDATE %[1]s SET wording = '', variant_id = v.id FROM variants v
			WHERE v.id = ? AND v.description_id = %[1]s.description_id AND (v.id = %[1]s.variant_id OR v.id = %[1]s.same_as OR v.wording = %[1]s.wording)`, table), id).Error
		if err != nil {
			return err
		}
	}
	return tx.Exec("UPDATE variants SET wording = '' WHERE id = ?", id).Error
}

// Records is what this package keeps about descriptions. It implements descriptions.Dependent.
type Records struct{}

// DropVersions deletes the stances on the versions, and their variants.
func (Records) DropVersions(tx *database.Tx, versions []models.ID) error {
	for _, record := range []any{&models.Stance{}, &models.StanceChange{}, &models.Variant{}} {
		if err := tx.Where("version_id IN ?", versions).Delete(record).Error; err != nil {
			return err
		}
	}
	return nil
}

// DropDescription deletes the figures of a description's stances.
func (Records) DropDescription(tx *database.Tx, id models.ID) error {
	if err := tx.Where("description_id = ?", id).Delete(&models.CountedStance{}).Error; err != nil {
		return err
	}
	return tx.Where("description_id = ?", id).Delete(&models.StanceSnapshot{}).Error
}
