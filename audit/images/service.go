// Package images keeps members' images, and shows each to whoever may see something that it is part of.
package images

import (
	"context"
	"errors"
	"io"
	"io/fs"

	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/internal/media"
	"auditorium/models"
	"auditorium/policies"
)

// Service stores, serves and blacks out images.
type Service struct {
	DB      *database.DB
	Jobs    *jobs.Queue
	Site    models.Site
	Store   media.Store
	Cleaner *media.Cleaner
	// Quota is how many bytes each member may store, or zero for no limit.
	Quota int64
	// Kinds says what keeps an image from being collected.
	Kinds content.Kinds
}

// Image is a stored image as one viewer may see it.
type Image struct {
	ID           models.ID `json:"id" doc:"Use it as media in a report's evidence."`
	URL          string    `json:"url"`
	ThumbnailURL string    `json:"thumbnail_url"`
	Type         string    `json:"type"`
	Width        int       `json:"width"`
	Height       int       `json:"height"`
	Mine         bool      `json:"mine,omitempty"`
}

// Size chooses between an image and its thumbnail.
type Size string

// The sizes.
const (
	Full      Size = "full"
	Thumbnail Size = "thumbnail"
)

// File is an image's content, which the caller must close.
type File struct {
	io.ReadCloser
	Type media.Type
	// Version changes whenever the pixels do.
	Version string
}

// Get describes an image.
func (s *Service) Get(ctx context.Context, actor models.Actor, id models.ID) (Image, error) {
	row, err := find(s.DB.Read(ctx), actor, id)
	if err != nil {
		return Image{}, err
	}
	return s.view(actor, row), nil
}

// Open reads an image that the actor may see.
func (s *Service) Open(ctx context.Context, actor models.Actor, id models.ID, size Size) (File, error) {
	row, err := find(s.DB.Read(ctx), actor, id)
	if err != nil {
		return File{}, err
	}
	return s.open(ctx, row, size)
}

// Owned lists a member's images, for their export.
func Owned(tx *database.Tx, member models.ID) ([]models.Image, error) {
	return database.All[models.Image](policies.OwnImages(tx, models.Actor{ID: member}).Order("images.created_at, images.id"))
}

// Key names one of an image's two files in the store.
func Key(image models.Image, size Size) media.Key {
	if size == Thumbnail {
		return media.Key(image.File + "-thumbnail.jpg")
	}
	return media.Key(string(image.File) + media.Type(image.Type).Extension())
}

func (s *Service) open(ctx context.Context, row models.Image, size Size) (File, error) {
	content, err := s.Content(ctx, row, size)
	if errors.Is(err, fs.ErrNotExist) {
		return File{}, models.NotFound()
	}
	file := File{ReadCloser: content, Type: media.Type(row.Type), Version: string(row.File)}
	if size == Thumbnail {
		file.Type = media.JPEG
	}
	return file, err
}

func find(tx *database.Tx, actor models.Actor, id models.ID) (models.Image, error) {
	return database.One[models.Image](policies.Images(tx, actor).Where("images.id = ?", id))
}

func (s *Service) view(actor models.Actor, row models.Image) Image {
	url := s.Site.URL(models.MediaPath(row.ID))
	return Image{
		ID: row.ID, URL: url, ThumbnailURL: url + "/thumbnail", Type: row.Type, Width: row.Width, Height: row.Height,
		Mine: row.OwnerID == actor.ID,
	}
}
