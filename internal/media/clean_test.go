package media_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"auditorium/internal/i18n"
	"auditorium/internal/media"
	"auditorium/internal/media/mediatest"
	"auditorium/models"
)

func clean(t testing.TB, file []byte, regions ...media.Region) (media.Image, error) {
	return media.NewCleaner().Clean(t.Context(), bytes.NewReader(file), regions...)
}

func withPNGChunk(file []byte, name string, content []byte) []byte {
	const afterHeader = 33
	return slices.Concat(file[:afterHeader], pngChunk(name, content), file[afterHeader:])
}

func pngChunk(name string, content []byte) []byte {
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(content))), []byte(name), content)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

// pngClaiming has a header and no pixels, so only a check made before decoding can call it too large.
func pngClaiming(width, height uint32) []byte {
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, width), height)
	return append([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", append(header, 8, 2, 0, 0, 0))...)
}

// samples are mediatest.Quadrants, 64 by 32, in every format.
func samples(t testing.TB) map[string][]byte {
	var asGIF bytes.Buffer
	require.NoError(t, gif.Encode(&asGIF, mediatest.Quadrants(64, 32), nil))
	files := map[string][]byte{
		"jpeg": mediatest.PhonePhoto(t, 1), "png": mediatest.PNG(t, mediatest.Quadrants(64, 32)), "gif": asGIF.Bytes(),
	}
	for _, name := range []string{"lossy.webp", "lossless.webp", "animated.webp", "animated-alpha.webp", "progressive.jpg"} {
		file, err := os.ReadFile(filepath.Join("testdata", name))
		require.NoError(t, err)
		files[name] = file
	}
	return files
}

func TestEveryFormatKeepsItsPixels(t *testing.T) {
	photographs := []string{"jpeg", "lossy.webp", "animated.webp", "progressive.jpg"}
	for name, file := range samples(t) {
		got, err := clean(t, file)
		require.NoError(t, err, name)
		assert.Equal(t, slices.Contains(photographs, name), got.Type == media.JPEG, name)
		assert.Equal(t, image.Pt(64, 32), image.Pt(got.Width, got.Height), name)
		assert.Equal(t, "RGBW", mediatest.Corners(t, got.Data), name)
		assert.Equal(t, "RGBW", mediatest.Corners(t, got.Thumbnail), name)
	}
}

func TestPhotosComeOutUprightAndWithoutMetadata(t *testing.T) {
	displayed := []string{"RGBW", "RGBW", "GRWB", "WBGR", "BWRG", "RBGW", "BRWG", "WGBR", "GWRB", "RGBW"}
	for orientation, want := range displayed {
		exif := mediatest.Exif(t, binary.LittleEndian, uint16(orientation))
		for name, file := range map[string][]byte{
			"jpeg": append(mediatest.PhonePhoto(t, uint16(orientation)), mediatest.Location...),
			"png":  withPNGChunk(withPNGChunk(samples(t)["png"], "eXIf", exif), "tEXt", []byte("parameters\x00"+mediatest.Location)),
			"webp": slices.Concat(samples(t)["lossless.webp"], binary.LittleEndian.AppendUint32([]byte("EXIF"), uint32(len(exif))), exif),
		} {
			got, err := clean(t, file)
			require.NoError(t, err)
			for _, output := range [][]byte{got.Data, got.Thumbnail} {
				assert.Equal(t, want, mediatest.Corners(t, output), "%s with orientation %d", name, orientation)
				assert.NotRegexp(t, "(?i)exif|"+mediatest.Location, string(output))
			}
			assert.Equal(t, orientation >= 5 && orientation <= 8, got.Height > got.Width)
		}
	}
}

func TestErasedPixelsKeepNoColour(t *testing.T) {
	img := mediatest.Quadrants(8, 8)
	img.SetNRGBA(1, 1, color.NRGBA{R: 10, G: 20, B: 30})
	got, err := clean(t, mediatest.PNG(t, img))
	require.NoError(t, err)
	decoded, err := png.Decode(bytes.NewReader(got.Data))
	require.NoError(t, err)
	assert.Equal(t, color.NRGBA{}, decoded.At(1, 1))
}

func TestThumbnailsFitAndKeepTheirShape(t *testing.T) {
	for size, want := range map[image.Point]image.Point{{1024, 256}: {512, 128}, {20, 10}: {20, 10}, {1, 3000}: {1, 512}} {
		got, err := clean(t, mediatest.PNG(t, mediatest.Quadrants(size.X, size.Y)))
		require.NoError(t, err)
		thumbnail, err := jpeg.DecodeConfig(bytes.NewReader(got.Thumbnail))
		require.NoError(t, err)
		assert.Equal(t, want, image.Pt(thumbnail.Width, thumbnail.Height))
	}
}

func TestBlackingOutRefersToTheUprightImage(t *testing.T) {
	got, err := clean(t, mediatest.PhonePhoto(t, 6), media.Region{Left: 50, Width: 100, Height: 50})
	require.NoError(t, err)
	assert.Equal(t, "BKWG", mediatest.Corners(t, got.Data))
	assert.Equal(t, "BKWG", mediatest.Corners(t, got.Thumbnail))
}

func TestNothingUnderARegionAffectsTheResult(t *testing.T) {
	region := media.Region{Left: 12, Top: 12, Width: 29, Height: 29} // Touches pixels 1 to 4 of 10.
	plain, marked := mediatest.Quadrants(10, 10), mediatest.Quadrants(10, 10)
	marked.SetNRGBA(1, 1, color.NRGBA{G: 99, A: 255})
	marked.SetNRGBA(4, 4, color.NRGBA{B: 99, A: 40})
	want, err := clean(t, mediatest.PNG(t, plain), region)
	require.NoError(t, err)
	got, err := clean(t, mediatest.PNG(t, marked), region)
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func TestBadRegionsAreRefused(t *testing.T) {
	for _, region := range []media.Region{{}, {Left: -1, Width: 5, Height: 5}, {Top: 100, Width: 5, Height: 5}, {Width: math.NaN(), Height: 5}} {
		_, err := clean(t, mediatest.PhonePhoto(t, 1), region)
		assert.ErrorContains(t, err, "media.bad_region", "%+v", region)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for name, c := range map[string]struct {
		file []byte
		kind models.ErrorKind
		says string
	}{
		"empty":        {nil, models.KindInvalid, "empty"},
		"svg":          {[]byte(`<svg onload="alert(1)"/>`), models.KindInvalid, "not a JPEG, PNG, WebP or GIF"},
		"heic":         {[]byte("\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic"), models.KindInvalid, "Most Compatible"},
		"many bytes":   {append(mediatest.PhonePhoto(t, 1), make([]byte, media.MaxBytes)...), models.KindTooLarge, "25 MB"},
		"many pixels":  {pngClaiming(10_000, 5_001), models.KindTooLarge, "10000 by 5001"},
		"long side":    {pngClaiming(1, 70_000), models.KindTooLarge, "65535 pixels on a side"},
		"only a start": {pngClaiming(10, 10), models.KindInvalid, "incomplete or damaged"},
	} {
		_, err := clean(t, c.file)
		require.True(t, models.IsKind(err, c.kind), "%s: %v", name, err)
		assert.Contains(t, i18n.English().Error(err), c.says, name)
	}
}

func TestTruncatedFilesAreRefused(t *testing.T) {
	for name, file := range samples(t) {
		for _, length := range []int{13, len(file) / 4, len(file) * 2 / 5} {
			_, err := clean(t, file[:length])
			assert.ErrorContains(t, err, "media.damaged", "%s cut to %d bytes", name, length)
		}
	}
	photo := mediatest.PhonePhoto(t, 1)
	_, err := clean(t, photo[:len(photo)-20])
	assert.ErrorContains(t, err, "media.damaged", "cut within the pixels")
}

func TestACorruptFileIsCleanedOrRefused(t *testing.T) {
	files := samples(t)
	rapid.Check(t, func(r *rapid.T) {
		file := slices.Clone(files[rapid.SampledFrom([]string{"jpeg", "png", "gif", "animated-alpha.webp"}).Draw(r, "format")])
		file[rapid.IntRange(0, len(file)-1).Draw(r, "at")] = rapid.Byte().Draw(r, "byte")
		got, err := clean(t, file)
		if err != nil {
			require.ErrorAs(r, err, new(*models.Error))
			return
		}
		_, _, err = image.Decode(bytes.NewReader(got.Data))
		require.NoError(r, err)
	})
}

func BenchmarkCleanTwelveMegapixelPhoto(b *testing.B) {
	var photo bytes.Buffer
	require.NoError(b, jpeg.Encode(&photo, mediatest.Quadrants(4032, 3024), nil))
	for b.Loop() {
		_, err := clean(b, photo.Bytes())
		require.NoError(b, err)
	}
}
