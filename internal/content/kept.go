package content

import (
	"slices"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"auditorium/internal/database"
	"auditorium/models"
)

// Keep stores the words that a moderation case is about, unless they are kept already.
func Keep(tx *database.Tx, revision models.KeptRevision) error {
	return tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&revision).Error
}

// Forget destroys what is kept of an item. Sweep does that for one that is gone, so this is for words that are taken back from
// an item which stays.
func Forget(tx *database.Tx, id models.ID) error {
	return tx.Where("target_id = ?", id).Delete(&models.KeptRevision{}).Error
}

// ForgetWithChildren is Forget for an item and all whose parent it is.
func ForgetWithChildren(tx *database.Tx, id models.ID) error {
	return tx.Where("target_id = ? OR parent_id = ?", id, id).Delete(&models.KeptRevision{}).Error
}

// ForgetQuoting is Forget for those revisions alone that hold some words.
func ForgetQuoting(tx *database.Tx, id models.ID, words string) error {
	kept, err := database.All[models.KeptRevision](tx.Select("digest", "text").Where("target_id = ?", id))
	kept = slices.DeleteFunc(kept, func(k models.KeptRevision) bool { return !strings.Contains(k.Text, strings.TrimSpace(words)) })
	if err != nil || len(kept) == 0 {
		return err
	}
	return tx.Delete(&kept).Error
}

// Unwanted is the digests of the kept revisions whose item is withdrawn or private, or that are not among the needed ones.
func (kinds Kinds) Unwanted(tx *database.Tx, needed *gorm.DB) ([]string, error) {
	names, err := database.Column[models.TargetKind](tx.Model(&models.KeptRevision{}).Distinct(), "target_kind")
	if err != nil || len(names) == 0 {
		return nil, err
	}
	unwanted := tx.Where("digest NOT IN (?)", needed)
	for _, name := range names {
		unwanted = unwanted.Or("target_kind = ? AND NOT EXISTS (?)", name, kinds.Named(name).shared(tx).Select("1").Where("t.id = kept_revisions.target_id"))
	}
	return database.Column[string](tx.Model(&models.KeptRevision{}).Where(unwanted), "digest")
}

// Sweep destroys what Unwanted finds.
func (kinds Kinds) Sweep(tx *database.Tx, needed *gorm.DB) error {
	digests, err := kinds.Unwanted(tx, needed)
	for batch := range slices.Chunk(digests, 500) {
		if err := tx.Where("digest IN ?", batch).Delete(&models.KeptRevision{}).Error; err != nil {
			return err
		}
	}
	return err
}
