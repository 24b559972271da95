package images

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"time"

	"filippo.io/age"
	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/media"
	"auditorium/internal/sealing"
	"auditorium/models"
)

// arriving is how long after its row an image's files may still be on their way to the store.
const arriving = time.Minute

// create stores an image's row. For an owner who has the lock, it also draws the key of its files.
func create(tx *database.Tx, row *models.Image) (*age.X25519Identity, error) {
	if err := tx.Create(row).Error; err != nil || row.Shared {
		return nil, err
	}
	if sealed, err := sealing.Seals(tx.DB, row.OwnerID); err != nil || !sealed {
		return nil, err
	}
	key, err := age.GenerateX25519Identity()
	if err != nil {
		return nil, err
	}
	return key, tx.Create(&models.ImageKey{ID: row.File, ImageID: row.ID, Secret: key.String()}).Error
}

// put stores a file, encrypted if there is a key.
func (s *Service) put(ctx context.Context, name media.Key, key *age.X25519Identity, content []byte) error {
	if key == nil {
		return s.Store.Put(ctx, name, content)
	}
	var encrypted bytes.Buffer
	encrypted.Grow(len(content) + len(content)/1000 + 1000)
	out, err := age.Encrypt(&encrypted, key.Recipient())
	if err != nil {
		return err
	}
	if _, err := out.Write(content); err != nil {
		return err
	}
	if err := out.Close(); err != nil {
		return err
	}
	return s.Store.Put(ctx, name, encrypted.Bytes())
}

// Content reads one of the files of an image that came through a scope. It fails with fs.ErrNotExist if that is gone.
func (s *Service) Content(ctx context.Context, row models.Image, size Size) (io.ReadCloser, error) {
	keys, err := database.All[models.ImageKey](s.DB.Read(ctx).Where("id = ?", row.File))
	if err != nil {
		return nil, err
	}
	file, err := s.Store.Open(ctx, Key(row, size))
	if err != nil || len(keys) == 0 {
		return file, err
	}
	var plain io.Reader
	key, err := age.ParseX25519Identity(keys[0].Secret)
	if err == nil {
		plain, err = age.Decrypt(file, key)
	}
	if err != nil {
		return nil, errors.Join(sealing.Damaged(), file.Close())
	}
	return struct {
		io.Reader
		io.Closer
	}{plain, file}, nil
}

// FollowLock seals or opens the keys of images that may have become private or shared. They are ids, or a query for them.
func FollowLock[IDs []models.ID | *gorm.DB](tx *database.Tx, images IDs) error {
	_, err := sealing.Follow(tx.DB, "image_keys", gorm.Expr("image_id IN (?)", images))
	return err
}

// SealUnshared is the sweep for images that stay with an owner who has the lock, when what shared them is gone.
func (s *Service) SealUnshared(ctx context.Context) error {
	plain, err := database.All[models.Image](withoutKey(s.DB.Read(ctx)).
		Where("owner_id IN (SELECT member_id FROM member_keys WHERE state = ?) AND loose_until <= ?", models.LockOn, s.DB.Now()).
		Where(models.UnsharedImage).Limit(collectBatch))
	for i := 0; err == nil && i < len(plain); i++ {
		_, err = s.Encrypt(ctx, plain[i])
	}
	if err != nil {
		return err
	}
	due, _, err := sealing.Survey(s.DB.Read(ctx).DB, "image_keys", gorm.Expr("secret LIKE 'AGE-%'"))
	if err != nil || len(due) == 0 {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		_, err := sealing.Settle(tx.DB, "image_keys", sealing.Among("image_keys", due[:min(len(due), collectBatch)]))
		return err
	})
}

// Unencrypted lists the images that a member had before they turned the lock on.
func Unencrypted(tx *database.Tx, member models.ID) ([]models.Image, error) {
	if sealed, err := sealing.Seals(tx.DB, member); err != nil || !sealed {
		return nil, err
	}
	return database.All[models.Image](withoutKey(tx).Where("owner_id = ?", member))
}

func withoutKey(tx *database.Tx) *gorm.DB {
	return tx.Where("NOT EXISTS (SELECT 1 FROM image_keys WHERE image_keys.id = images.file)")
}

// Encrypt replaces an image's files with encrypted ones, as a blackout does, and says whether it is done with the image.
func (s *Service) Encrypt(ctx context.Context, original models.Image) (done bool, err error) {
	files := map[Size][]byte{}
	for _, size := range []Size{Full, Thumbnail} {
		if files[size], err = s.readAll(ctx, original, size); errors.Is(err, fs.ErrNotExist) {
			if s.DB.Now().Sub(original.CreatedAt) < arriving {
				return false, nil
			}
			delete(files, size)
		} else if err != nil {
			return false, err
		}
	}
	spare := original
	spare.ID, spare.File, spare.Uploaded, spare.LooseUntil = models.NewID(), models.NewID(), false, s.DB.Now().Add(time.Hour)
	key, err := database.Change(ctx, s.DB, func(tx *database.Tx) (*age.X25519Identity, error) { return create(tx, &spare) })
	if err != nil {
		return false, err
	}
	for size, content := range files {
		if err := s.put(ctx, Key(spare, size), key, content); err != nil {
			return false, err
		}
	}
	err = s.DB.Write(ctx, func(tx *database.Tx) error { return s.swap(tx, Painted{original, spare}) })
	if models.IsKind(err, models.KindConflict) { // Another request was first.
		return true, s.DB.Write(ctx, func(tx *database.Tx) error { return s.Discard(tx, []models.ID{spare.ID}) })
	}
	return err == nil, err
}

func (s *Service) readAll(ctx context.Context, row models.Image, size Size) ([]byte, error) {
	file, err := s.Content(ctx, row, size)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}
