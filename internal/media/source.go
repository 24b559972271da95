package media

import (
	"bytes"
	"image"
	"image/gif"
	"image/png"
	"io"

	"github.com/kovidgoyal/imaging/jpeg" // Unlike the standard decoder, it reads every chroma subsampling.
	"golang.org/x/image/webp"

	"auditorium/models"
)

// source is a file whose header has passed the limits.
type source struct {
	data        []byte
	decoder     func(io.Reader) (image.Image, error)
	header      func(io.Reader) (image.Config, error)
	orientation orientation
	photograph  bool
}

// inspect judges a file by its first bytes and its header, without decoding any pixel.
func inspect(data []byte) (source, error) {
	src, err := identify(data)
	if err != nil {
		return source{}, err
	}
	size, err := src.header(bytes.NewReader(src.data))
	switch {
	case err != nil || size.Width <= 0 || size.Height <= 0:
		return source{}, damaged()
	case int64(size.Width)*int64(size.Height) > MaxPixels || max(size.Width, size.Height) > MaxSide:
		return source{}, tooLarge(models.Msg("media.too_many_pixels").
			Int("width", size.Width).Int("height", size.Height).Int("limit", MaxPixels/1_000_000).Int("side", MaxSide))
	}
	return src, nil
}

func identify(data []byte) (source, error) {
	has := func(offset int, mark string) bool {
		return len(data) >= offset && bytes.HasPrefix(data[offset:], []byte(mark))
	}
	switch {
	case len(data) == 0:
		return source{}, models.Invalid(Field, models.Msg("media.empty"))
	case has(0, "\xff\xd8\xff"):
		return source{data, jpeg.Decode, jpeg.DecodeConfig, exifOrientation(jpegExif(data)), true}, nil
	case has(0, "\x89PNG\r\n\x1a\n"):
		return source{data, png.Decode, png.DecodeConfig, exifOrientation(pngExif(data)), false}, nil
	case has(0, "GIF87a"), has(0, "GIF89a"):
		return source{data, gif.Decode, gif.DecodeConfig, asStored, false}, nil
	case has(0, "RIFF") && has(8, "WEBP"):
		return source{stillWebP(data), webp.Decode, webp.DecodeConfig, exifOrientation(webpChunk(data, "EXIF")), false}, nil
	case has(4, "ftyphei"), has(4, "ftyphev"), has(4, "ftypmif1"), has(4, "ftypmsf1"):
		return source{}, models.Invalid(Field, models.Msg("media.heic"))
	}
	return source{}, models.Invalid(Field, models.Msg("media.unsupported"))
}

// decode recovers because decoders have been known to panic on malformed files.
func (s source) decode() (img image.Image, err error) {
	defer func() {
		if recover() != nil || err != nil || img.Bounds().Empty() {
			img, err = nil, damaged()
		}
	}()
	return s.decoder(bytes.NewReader(s.data))
}

func (s source) outputType(decoded image.Image) Type {
	if _, lossy := decoded.(*image.YCbCr); lossy || s.photograph {
		return JPEG
	}
	return PNG
}

func damaged() error { return models.Invalid(Field, models.Msg("media.damaged")) }
