package subscriptions

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"

	"auditorium/federation/actors"
	"auditorium/internal/database"
	"auditorium/internal/media"
	"auditorium/models"
)

// Copy fetches and cleans the wanted pictures of a finding. One that is refused, or is no image, is left out.
func (s *ImageCopier) Copy(ctx context.Context, job models.CopyPictures) error {
	missing, err := database.All[models.RemotePicture](wantedPictures(s.DB.Read(ctx)).Where("finding_id = ? AND type = ''", job.Finding))
	if err != nil {
		return err
	}
	var failures []error
	for _, picture := range missing {
		err := s.copy(ctx, picture)
		if _, unfit := errors.AsType[*models.Error](err); !unfit {
			failures = append(failures, actors.UnlessFinal(err))
		}
	}
	failures = append(failures, s.DB.Write(ctx, func(tx *database.Tx) error { return s.illustrate(tx, job.Finding) }), s.Collect(ctx))
	return errors.Join(failures...)
}

func (s *ImageCopier) copy(ctx context.Context, picture models.RemotePicture) error {
	original, err := s.Client.Download(ctx, picture.Source)
	if err != nil {
		return err
	}
	image, err := s.Cleaner.Clean(ctx, bytes.NewReader(original))
	if err != nil {
		return err
	}
	if err := errors.Join(s.Store.Put(ctx, copyKey(picture, false), image.Data), s.Store.Put(ctx, copyKey(picture, true), image.Thumbnail)); err != nil {
		return err
	}
	err = s.DB.Write(ctx, func(tx *database.Tx) error { return database.Affected(tx.Model(&picture).Update("type", image.Type)) })
	if err != nil {
		return errors.Join(err, s.deleteFiles(ctx, picture))
	}
	return nil
}

// Open reads a copy, or its thumbnail. Like the finding that it belongs to, it is public.
func (s *ImageCopier) Open(ctx context.Context, id models.ID, thumbnail bool) (io.ReadCloser, media.Type, error) {
	picture, err := database.One[models.RemotePicture](wantedPictures(s.DB.Read(ctx)).Where("id = ? AND type <> ''", id))
	if err != nil {
		return nil, "", err
	}
	file, err := s.Store.Open(ctx, copyKey(picture, thumbnail))
	if errors.Is(err, fs.ErrNotExist) {
		err = models.NotFound()
	}
	if thumbnail {
		return file, media.JPEG, err
	}
	return file, media.Type(picture.Type), err
}

func copyKey(picture models.RemotePicture, thumbnail bool) media.Key {
	if thumbnail {
		return media.Key(CopyPrefix + picture.ID + "-thumbnail")
	}
	return media.Key(CopyPrefix + picture.ID)
}
