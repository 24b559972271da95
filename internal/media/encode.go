package media

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"

	"github.com/kovidgoyal/imaging"

	"auditorium/models"
)

// ThumbnailSide is the longest side of a thumbnail, in pixels.
const ThumbnailSide = 512

const (
	imageQuality     = 92
	thumbnailQuality = 82
	// maxCleanBytes bounds a cleaned file, which can be larger than a well-compressed original.
	maxCleanBytes = 48 << 20
)

func encode(pixels *canvas, as Type) (Image, error) {
	var full pieces
	var err error
	if as == JPEG {
		err = jpeg.Encode(&full, pixels, &jpeg.Options{Quality: imageQuality})
	} else {
		err = png.Encode(&full, pixels)
	}
	if err != nil {
		return Image{}, fmt.Errorf("encode image: %w", err)
	}
	var thumbnail bytes.Buffer
	size, small := pixels.size, thumbnailSize(pixels.size)
	flat := onWhite(imaging.Resize(pixels.narrow, small.X, small.Y, imaging.CatmullRom))
	if err := jpeg.Encode(&thumbnail, flat, &jpeg.Options{Quality: thumbnailQuality}); err != nil {
		return Image{}, fmt.Errorf("encode thumbnail: %w", err)
	}
	return Image{Type: as, Width: size.X, Height: size.Y, Data: bytes.Join(full.written, nil), Thumbnail: thumbnail.Bytes()}, nil
}

func thumbnailSize(full image.Point) image.Point {
	longest := max(full.X, full.Y, ThumbnailSide)
	return image.Pt(max(full.X*ThumbnailSide/longest, 1), max(full.Y*ThumbnailSide/longest, 1))
}

func onWhite(img image.Image) *image.RGBA {
	flat := image.NewRGBA(img.Bounds())
	draw.Draw(flat, flat.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, img, flat.Rect.Min, draw.Over)
	return flat
}

// pieces gathers a file without the copies that a growing buffer makes, and refuses it past maxCleanBytes.
type pieces struct {
	written [][]byte
	size    int
}

func (p *pieces) Write(piece []byte) (int, error) {
	if p.size += len(piece); p.size > maxCleanBytes {
		return 0, tooLarge(models.Msg("media.too_detailed").Int("limit", maxCleanBytes>>20))
	}
	p.written = append(p.written, bytes.Clone(piece))
	return len(piece), nil
}
