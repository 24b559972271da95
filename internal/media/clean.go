// Package media turns uploaded and generated images into ones that are safe to keep and show, and stores them.
//
// No byte of the original file is kept: an image is decoded and written again from its pixels, so that location,
// camera, embedded previews, prompts and appended data cannot survive.
package media

import (
	"context"
	"fmt"
	"io"

	"auditorium/internal/memory"
	"auditorium/models"
)

// Limits on one image, checked before it is decoded.
const (
	MaxBytes  = 25 << 20
	MaxPixels = 50_000_000
	// MaxSide is the longest side that a JPEG can have.
	MaxSide = 65_535
	// MaxMemory is the most that cleaning one image may take, as reckoned from its header.
	MaxMemory = memory.Total
)

// Field is the input that this package's refusals name.
const Field = "image"

// Type is the media type of a cleaned image.
type Type string

// Photographs stay JPEG; whatever was lossless or transparent becomes PNG.
const (
	JPEG Type = "image/jpeg"
	PNG  Type = "image/png"
)

// Extension is the usual end of a file's name, with its dot.
func (t Type) Extension() string {
	if t == JPEG {
		return ".jpg"
	}
	return ".png"
}

// Image is upright, in sRGB, and holds nothing but pixels.
type Image struct {
	Type          Type
	Width, Height int
	Data          []byte
	// Thumbnail is always a JPEG.
	Thumbnail []byte
}

// Cleaner decodes one image at a time, so that uploads leave a processor for everything else. A process needs only one.
type Cleaner struct{ turn chan struct{} }

// NewCleaner returns an idle Cleaner.
func NewCleaner() *Cleaner { return &Cleaner{turn: make(chan struct{}, 1)} }

// Clean reads a JPEG, PNG, WebP or GIF, judged by its content. Of an animation it keeps the first frame.
// Regions, which refer to the upright image, are painted black in the image and in its thumbnail.
func (c *Cleaner) Clean(ctx context.Context, file io.Reader, blackOut ...Region) (Image, error) {
	if err := checkRegions(blackOut); err != nil {
		return Image{}, err
	}
	limit := MaxBytes
	if len(blackOut) > 0 {
		limit = maxCleanBytes // What is blacked out was cleaned before, and may have grown.
	}
	data, forget, err := memory.ReadFile(ctx, io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return Image{}, fmt.Errorf("read image: %w", err)
	}
	defer forget()
	if len(data) > limit {
		return Image{}, TooManyBytes()
	}
	src, err := inspect(data)
	if err != nil {
		return Image{}, err
	}

	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return Image{}, ctx.Err()
	}
	release, err := memory.Borrow(ctx, src.cost)
	if err != nil {
		return Image{}, err
	}
	defer release()
	forget() // The cost includes the file.
	return src.clean(blackOut)
}

// TooManyBytes is the refusal of a file past MaxBytes.
func TooManyBytes() error {
	return tooLarge(models.Msg("media.too_many_bytes").Int("limit", MaxBytes>>20))
}

func tooLarge(m models.Message) error {
	return &models.Error{Kind: models.KindTooLarge, Message: m, Fields: []models.FieldError{{Field: Field, Message: m}}}
}
