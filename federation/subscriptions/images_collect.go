package subscriptions

import (
	"context"
	"errors"

	"auditorium/internal/database"
	"auditorium/models"
)

const (
	// findingOver holds of a finding that was withdrawn or purged.
	findingOver = "(withdrawn_at IS NOT NULL OR moderation = 'purged')"
	// pictureEnded holds of a picture that was taken out of its finding, or whose finding is over.
	pictureEnded = "(finding_id IS NULL OR finding_id IN (SELECT id FROM findings WHERE " + findingOver + "))"
)

// Collect forgets the pictures that have ended, and deletes the copies of those whose subscription no longer has images on.
func (s *ImageCopier) Collect(ctx context.Context) error {
	unwanted, err := database.All[models.RemotePicture](s.DB.Read(ctx).Where(pictureEnded + ` OR type <> '' AND finding_id NOT IN
		(SELECT findings.id FROM findings JOIN subscriptions ON subscriptions.actor = remote_actor WHERE images)`))
	if err != nil {
		return err
	}
	for _, picture := range unwanted {
		if err := s.deleteFiles(ctx, picture); err != nil {
			return err
		}
		err := s.DB.Write(ctx, func(tx *database.Tx) error {
			if err := tx.Where(pictureEnded).Delete(&picture).Error; err != nil {
				return err
			}
			if err := tx.Model(&picture).Update("type", "").Error; err != nil {
				return err
			}
			return s.illustrate(tx, picture.FindingID)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *ImageCopier) deleteFiles(ctx context.Context, picture models.RemotePicture) error {
	return errors.Join(s.Store.Delete(ctx, copyKey(picture, false)), s.Store.Delete(ctx, copyKey(picture, true)))
}
