package images

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

const collectBatch = 200

// Collection is the job that runs Collect at once, for a member who has just deleted something.
type Collection struct{}

// Kind implements jobs.Args.
func (Collection) Kind() string { return "collect_images" }

// Discard takes images out of everyone's sight, whatever uses them, and has their files deleted.
func (s *Service) Discard(tx *database.Tx, ids []models.ID) error {
	if err := tx.Model(&models.Image{}).Where("id IN ?", ids).Update("owner_id", nil).Error; err != nil {
		return err
	}
	return s.Jobs.Enqueue(tx, Collection{})
}

// Collect deletes the files, and then the rows, of images that were discarded or that nothing uses.
func (s *Service) Collect(ctx context.Context) error {
	dead, err := database.Column[models.ID](s.unwanted(s.DB.Read(ctx)), "id")
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(dead, collectBatch) {
		if err := s.destroy(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}

// destroy first takes the images from their owners, so that none can be put to use while its files are going.
func (s *Service) destroy(ctx context.Context, ids []models.ID) error {
	rows, err := database.Change(ctx, s.DB, func(tx *database.Tx) ([]models.Image, error) {
		if err := s.unwanted(tx).Where("images.id IN ?", ids).Update("owner_id", nil).Error; err != nil {
			return nil, err
		}
		return database.All[models.Image](tx.Where("id IN ? AND owner_id IS NULL", ids))
	})
	if err != nil || len(rows) == 0 {
		return err
	}
	for _, row := range rows {
		for _, size := range []Size{Full, Thumbnail} {
			if err := s.Store.Delete(ctx, Key(row, size)); err != nil {
				return err
			}
		}
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error { return tx.Delete(&rows).Error })
}

func (s *Service) unwanted(tx *database.Tx) *gorm.DB {
	unused := "images.loose_until <= ?"
	for _, kind := range s.Kinds {
		if kind.Images.Uses != "" {
			unused += " AND NOT EXISTS (" + kind.Images.Uses + ")"
		}
	}
	return tx.Model(&models.Image{}).Where("(images.owner_id IS NULL OR ("+unused+"))", tx.Now)
}
