package media

import (
	"bytes"
	"image"
	"image/gif"
	"io"

	"auditorium/models"
)

// source is an image file, with what can be known of it before any pixel is decoded.
type source struct {
	open        func() io.Reader
	decoder     func(io.Reader) (image.Image, error)
	header      func(io.Reader) (image.Config, error)
	orientation orientation
	colours     colourSpace
	output      Type
	progressive bool
	// decodeBytes is the most memory that the decoder takes for an image of so many pixels.
	decodeBytes func(pixels int64) int64
	// cost is the most memory that cleaning takes, the file included.
	cost int64
}

// Check is the refusal that Clean would give a file for its kind or its size, found without decoding it.
func Check(file []byte) error {
	_, err := inspect(file)
	return err
}

// inspect judges a file by its first bytes and its header, and holds it to the limits.
func inspect(file []byte) (source, error) {
	src, err := identify(file)
	if err != nil {
		return source{}, err
	}
	size, err := src.header(src.open())
	if err != nil || size.Width <= 0 || size.Height <= 0 {
		return source{}, damaged()
	}
	pixels := int64(size.Width) * int64(size.Height)
	if pixels > MaxPixels || max(size.Width, size.Height) > MaxSide {
		return source{}, tooLarge(models.Msg("media.too_many_pixels").
			Int("width", size.Width).Int("height", size.Height).Int("limit", MaxPixels/1_000_000).Int("side", MaxSide))
	}
	src.cost = int64(len(file)) + src.decodeBytes(pixels) + src.colours.cost() + canvasBytes(pixels) + min(4*pixels, maxCleanBytes)
	if src.cost > MaxMemory {
		key := models.Key("media.too_much_memory")
		if src.progressive {
			key = "media.too_much_memory.progressive"
		}
		return source{}, tooLarge(models.Msg(key).Int("width", size.Width).Int("height", size.Height).
			Int("needed", int(src.cost>>20)+1).Int("limit", MaxMemory>>20))
	}
	return src, nil
}

func identify(file []byte) (source, error) {
	has := func(offset int, mark string) bool {
		return len(file) >= offset && bytes.HasPrefix(file[offset:], []byte(mark))
	}
	switch {
	case len(file) == 0:
		return source{}, models.Invalid(Field, models.Msg("media.empty"))
	case has(0, "\xff\xd8\xff"):
		return jpegSource(file)
	case has(0, "\x89PNG\r\n\x1a\n"):
		return pngSource(file), nil
	case has(0, "GIF87a"), has(0, "GIF89a"):
		interlaced := func(pixels int64) int64 { return 2 * pixels }
		return source{open: reading(file), decoder: gif.Decode, header: gif.DecodeConfig, output: PNG, decodeBytes: interlaced}, nil
	case has(0, "RIFF") && has(8, "WEBP"):
		return webpSource(file), nil
	case has(4, "ftyphei"), has(4, "ftyphev"), has(4, "ftypmif1"), has(4, "ftypmsf1"):
		return source{}, models.Invalid(Field, models.Msg("media.heic"))
	}
	return source{}, models.Invalid(Field, models.Msg("media.unsupported"))
}

func reading(file []byte) func() io.Reader {
	return func() io.Reader { return bytes.NewReader(file) }
}

// clean recovers because the readers of pixels and of profiles have been known to panic on malformed files.
func (s source) clean(blackOut []Region) (cleaned Image, err error) {
	defer func() {
		if recover() != nil {
			cleaned, err = Image{}, damaged()
		}
	}()
	decoded, err := s.decoder(s.open())
	if err != nil || decoded.Bounds().Empty() {
		return Image{}, damaged()
	}
	return encode(newCanvas(decoded, s.orientation, s.colours.converter(decoded), blackOut), s.output)
}

func damaged() error { return models.Invalid(Field, models.Msg("media.damaged")) }
