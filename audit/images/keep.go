package images

import (
	"context"
	"io"
	"time"

	"filippo.io/age"

	"auditorium/internal/database"
	"auditorium/internal/media"
	"auditorium/models"
	"auditorium/policies"
)

const (
	day = 24 * time.Hour
	// uploadsPerDay keeps one account from filling the disk.
	uploadsPerDay = 300
)

// Upload cleans and keeps an image for a member. It is theirs alone until they use it, and is deleted in a day if they do not.
func (s *Service) Upload(ctx context.Context, actor models.Actor, file io.Reader) (Image, error) {
	if err := policies.RequireMember(actor); err != nil {
		return Image{}, err
	}
	tx := s.DB.Read(ctx)
	recent, err := database.Count(tx.Model(&models.Image{}).Where("owner_id = ? AND uploaded AND created_at > ?", actor.ID, tx.Now.Add(-day)))
	if err != nil {
		return Image{}, err
	}
	if recent >= uploadsPerDay {
		return Image{}, models.RateLimited(models.Msg("image.error.daily_limit").Int("limit", uploadsPerDay), time.Hour)
	}
	row, err := s.keep(ctx, models.Image{OwnerID: actor.ID, Uploaded: true}, file)
	if err != nil {
		return Image{}, err
	}
	return s.view(actor, row), nil
}

// Keep is Upload for an image that the instance obtained on a member's behalf.
func (s *Service) Keep(ctx context.Context, owner models.ID, file io.Reader) (models.ID, error) {
	row, err := s.keep(ctx, models.Image{OwnerID: owner}, file)
	return row.ID, err
}

// KeepShared is Keep for an image that others will see, and that the owner's lock must therefore not shut.
// Whatever shows it must be named in the condition for image_keys in models.SealedTables.
func (s *Service) KeepShared(ctx context.Context, owner models.ID, file io.Reader) (models.ID, error) {
	row, err := s.keep(ctx, models.Image{OwnerID: owner, Shared: true}, file)
	return row.ID, err
}

// keep writes the row before the files, so that whatever a crash leaves behind is found and deleted.
func (s *Service) keep(ctx context.Context, row models.Image, file io.Reader, blackOut ...media.Region) (models.Image, error) {
	clean, err := s.Cleaner.Clean(ctx, file, blackOut...)
	if err != nil {
		return models.Image{}, err
	}
	row.ID, row.File, row.Type, row.Width, row.Height = models.NewID(), models.NewID(), string(clean.Type), clean.Width, clean.Height
	row.Bytes = int64(len(clean.Data) + len(clean.Thumbnail))
	var key *age.X25519Identity
	err = s.DB.Write(database.KeyedBy(ctx, row.OwnerID), func(tx *database.Tx) error {
		// The quota stops only uploads: a model's image is paid for by now, and blacking out must always be possible.
		if row.Uploaded {
			if err := s.RequireRoom(tx, row.OwnerID, row.Bytes); err != nil {
				return err
			}
		}
		row.LooseUntil = tx.Now.Add(day)
		key, err = create(tx, &row)
		return err
	})
	if err != nil {
		return models.Image{}, err
	}
	if err := s.put(ctx, Key(row, Full), key, clean.Data); err != nil {
		return models.Image{}, err
	}
	return row, s.put(ctx, Key(row, Thumbnail), key, clean.Thumbnail)
}
