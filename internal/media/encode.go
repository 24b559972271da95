package media

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"

	"github.com/kovidgoyal/imaging"
)

// ThumbnailSide is the longest side of a thumbnail, in pixels.
const ThumbnailSide = 512

const (
	imageQuality     = 92
	thumbnailQuality = 82
)

func encode(pixels *image.NRGBA, as Type) (Image, error) {
	var full, thumbnail bytes.Buffer
	var err error
	if as == JPEG {
		// These pixels are opaque, so they are also RGBA, which the encoder reads several times faster.
		err = jpeg.Encode(&full, (*image.RGBA)(pixels), &jpeg.Options{Quality: imageQuality})
	} else {
		err = png.Encode(&full, pixels)
	}
	if err != nil {
		return Image{}, fmt.Errorf("encode image: %w", err)
	}
	small := onWhite(imaging.Fit(pixels, ThumbnailSide, ThumbnailSide, imaging.CatmullRom))
	if err := jpeg.Encode(&thumbnail, small, &jpeg.Options{Quality: thumbnailQuality}); err != nil {
		return Image{}, fmt.Errorf("encode thumbnail: %w", err)
	}
	return Image{Type: as, Width: pixels.Rect.Dx(), Height: pixels.Rect.Dy(), Data: full.Bytes(), Thumbnail: thumbnail.Bytes()}, nil
}

func onWhite(img image.Image) *image.RGBA {
	flat := image.NewRGBA(img.Bounds())
	draw.Draw(flat, flat.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, img, flat.Rect.Min, draw.Over)
	return flat
}
