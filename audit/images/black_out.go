package images

import (
	"context"

	"auditorium/internal/database"
	"auditorium/internal/media"
	"auditorium/models"
	"auditorium/policies"
)

// Blackout is the parts of an image to paint black.
type Blackout struct {
	Regions []media.Region `json:"regions"`
}

// Painted is an image and a blacked-out copy that has yet to take its place.
type Painted struct{ original, copy models.Image }

// Copy is the id under which the copy can be opened until then.
func (p Painted) Copy() models.ID { return p.copy.ID }

// Paint makes a copy of the actor's own image with parts painted over. It is the slow half of blacking out; Replace is the other.
func (s *Service) Paint(ctx context.Context, actor models.Actor, id models.ID, blackout Blackout) (Painted, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return Painted{}, err
	}
	original, err := database.One[models.Image](policies.OwnImages(s.DB.Read(ctx), actor).Where("images.id = ?", id))
	if err != nil {
		return Painted{}, err
	}
	if len(blackout.Regions) == 0 {
		return Painted{}, models.Invalid("regions", models.Msg("image.error.no_region"))
	}
	file, err := s.open(ctx, original, Full)
	if err != nil {
		return Painted{}, err
	}
	defer file.Close()
	painted, err := s.keep(ctx, models.Image{OwnerID: actor.ID}, file, blackout.Regions...)
	return Painted{original, painted}, err
}

// Replace shows the painted copy wherever the image is shown, and destroys the earlier pixels.
func (s *Service) Replace(tx *database.Tx, actor models.Actor, p Painted) (Image, error) {
	return s.view(actor, p.original), s.swap(tx, p)
}

func (s *Service) swap(tx *database.Tx, p Painted) error {
	// The two rows trade files, and the spare one is discarded with the old pixels.
	swapped := tx.Model(&models.Image{}).Where("id = ? AND file = ?", p.original.ID, p.original.File).
		Updates(models.Image{File: p.copy.File, Bytes: p.copy.Bytes})
	if err := database.Affected(swapped); err != nil {
		return models.IfNotFound(err, models.Conflict(models.Msg("image.error.changed")))
	}
	if err := tx.Model(&models.Image{ID: p.copy.ID}).Update("file", p.original.File).Error; err != nil {
		return err
	}
	if err := tx.Delete(&models.ImageKey{ID: p.original.File}).Error; err != nil {
		return err
	}
	if err := tx.Model(&models.ImageKey{ID: p.copy.File}).Update("image_id", p.original.ID).Error; err != nil {
		return err
	}
	if err := FollowLock(tx, []models.ID{p.original.ID}); err != nil {
		return err
	}
	return s.Discard(tx, []models.ID{p.copy.ID})
}
