package media_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/jpeg"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kovidgoyal/imaging"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/i18n"
	"auditorium/internal/media"
	"auditorium/internal/media/mediatest"
	"auditorium/internal/testenv"
	"auditorium/models"
)

// swatches are the squares of 32 pixels, from the left, in the files of that name. Pillow wrote those.
func swatches() []color.NRGBA {
	return []color.NRGBA{{0, 0, 0, 255}, {255, 255, 255, 255}, {128, 128, 128, 255}, {141, 85, 36, 255}, {241, 194, 125, 255}, {30, 90, 200, 255}}
}

func testFile(t testing.TB, name string) []byte {
	t.Helper()
	file, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	return file
}

func cleanedPixels(t testing.TB, file []byte, regions ...media.Region) image.Image {
	t.Helper()
	got, err := clean(t, file, regions...)
	require.NoError(t, err)
	img, _, err := image.Decode(bytes.NewReader(got.Data))
	require.NoError(t, err)
	return img
}

func assertColour(t *testing.T, want color.NRGBA, got color.Color, slack float64, what string) {
	t.Helper()
	c := color.NRGBAModel.Convert(got).(color.NRGBA)
	assert.InDeltaSlice(t, []uint8{want.R, want.G, want.B, want.A}, []uint8{c.R, c.G, c.B, c.A}, slack, "%s: want %v, got %v", what, want, c)
}

func TestLossyFilesKeepTheirContrastAndTransparency(t *testing.T) {
	transparent := swatches()
	transparent[4].A, transparent[5] = 128, color.NRGBA{}
	for name, want := range map[string][]color.NRGBA{
		"swatches.webp": swatches(), "swatches-alpha.webp": transparent, "swatches-cmyk.jpg": swatches(), "swatches-restarts.jpg": swatches(),
	} {
		img := cleanedPixels(t, testFile(t, name))
		for i, colour := range want {
			assertColour(t, colour, img.At(32*i+16, 16), map[bool]float64{true: 0, false: 3}[i < 2], name)
		}
	}
}

// displayP3 is a profile with that space's primaries, adapted to D50, and sRGB's curve.
func displayP3() []byte {
	fixed := func(kind string, numbers ...float64) []byte {
		tag := []byte(kind)
		for _, n := range numbers {
			tag = binary.BigEndian.AppendUint32(tag, uint32(int32(n*65536)))
		}
		return tag
	}
	const xyz = "XYZ \x00\x00\x00\x00"
	curve, white := fixed("para\x00\x00\x00\x00\x00\x03\x00\x00", 2.4, 1/1.055, 0.055/1.055, 1/12.92, 0.04045), fixed(xyz, 0.9642, 1, 0.8249)
	names := []string{"wtpt", "rXYZ", "gXYZ", "bXYZ", "rTRC", "gTRC", "bTRC"}
	tags := [][]byte{white, fixed(xyz, 0.5151, 0.2412, -0.0011), fixed(xyz, 0.2920, 0.6922, 0.0419), fixed(xyz, 0.1571, 0.0666, 0.7841), curve, curve, curve}
	var header [128]byte
	copy(header[8:], "\x04\x00\x00\x00mntrRGB XYZ ")
	copy(header[36:], "acsp")
	copy(header[68:], white[8:])
	profile := binary.BigEndian.AppendUint32(header[:], uint32(len(tags)))
	at := len(profile) + 12*len(tags)
	for i, tag := range tags {
		profile = binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(append(profile, names[i]...), uint32(at)), uint32(len(tag)))
		at += len(tag)
	}
	binary.BigEndian.PutUint32(profile, uint32(at))
	return append(profile, slices.Concat(tags...)...)
}

func withProfile(t testing.TB, file, profile []byte) []byte {
	packed := bytes.NewBufferString("Profile\x00\x00")
	w := zlib.NewWriter(packed)
	_, err := w.Write(profile)
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return withPNGChunk(file, "iCCP", packed.Bytes())
}

func numbers(values ...uint32) (chunk []byte) {
	for _, value := range values {
		chunk = binary.BigEndian.AppendUint32(chunk, value)
	}
	return chunk
}

func TestColoursAreConvertedToSRGB(t *testing.T) {
	flat := image.NewNRGBA(image.Rect(0, 0, 128, 32))
	brown := swatches()[3]
	draw.Draw(flat, flat.Rect, image.NewUniform(brown), image.Point{}, draw.Src)
	draw.Draw(flat, image.Rect(32, 0, 64, 32), image.White, image.Point{}, draw.Src)
	plain, profile := mediatest.PNG(t, flat), displayP3()

	var photo bytes.Buffer
	require.NoError(t, jpeg.Encode(&photo, flat, &jpeg.Options{Quality: 100}))
	piece := func(number byte, content []byte) []byte {
		return slices.Concat(binary.BigEndian.AppendUint16([]byte{0xff, 0xe2}, uint16(16+len(content))), []byte("ICC_PROFILE\x00"), []byte{number, 2}, content)
	}
	hugeTable := slices.Clone(profile)
	copy(hugeTable[128:], "\xff\xff\xff\xff")

	converted := color.NRGBA{150, 82, 20, 255} // By Little CMS.
	for name, c := range map[string]struct {
		file  []byte
		want  color.NRGBA
		slack float64
	}{
		"png":              {withProfile(t, plain, profile), converted, 1},
		"jpeg, in pieces":  {slices.Concat(photo.Bytes()[:2], piece(2, profile[99:]), piece(1, profile[:99]), photo.Bytes()[2:]), converted, 3},
		"webp":             {slices.Concat(testFile(t, "swatches.webp"), binary.LittleEndian.AppendUint32([]byte("ICCP"), uint32(len(profile))), profile), converted, 4},
		"code points":      {withPNGChunk(plain, "cICP", []byte{12, 13, 0, 1}), converted, 1},
		"code points win":  {withPNGChunk(withProfile(t, plain, profile), "cICP", []byte{1, 13, 0, 1}), brown, 0},
		"linear gamma":     {withPNGChunk(plain, "gAMA", numbers(100_000)), color.NRGBA{196, 156, 105, 255}, 1},
		"the usual gamma":  {withPNGChunk(plain, "gAMA", numbers(45_455)), brown, 0},
		"a cut profile":    {withProfile(t, plain, profile[:200]), brown, 0},
		"a boastful table": {withProfile(t, plain, hugeTable), brown, 0},
	} {
		img := cleanedPixels(t, c.file)
		assertColour(t, c.want, img.At(112, 16), c.slack, name)
		assertColour(t, swatches()[1], img.At(48, 16), 0, name)
	}
}

func TestAJPEGNeedsAllItsPixelsButNoEndMarker(t *testing.T) {
	for _, name := range []string{"swatches-restarts.jpg", "progressive.jpg"} {
		file := testFile(t, name)
		want := cleanedPixels(t, file)
		for _, trailer := range []string{"", "\xff", "\x00\x00\x00", "SEFT\xff\xe1\x7f\xff\xff\xd8 more"} {
			assert.Equal(t, want, cleanedPixels(t, slices.Concat(file[:len(file)-2], []byte(trailer))), "%s with %q", name, trailer)
		}
		lastScan := bytes.LastIndex(file, []byte{0xff, 0xda})
		for _, cut := range []int{lastScan, (lastScan + len(file)) / 2} {
			_, err := clean(t, file[:cut])
			assert.ErrorContains(t, err, "media.damaged", "%s cut to %d bytes", name, cut)
		}
	}
}

func TestEveryKindOfPNGKeepsEveryPixel(t *testing.T) {
	random, area := rand.New(rand.NewPCG(1, 2)), image.Rect(0, 0, 19, 7)
	for _, img := range []draw.Image{
		image.NewNRGBA(area), image.NewNRGBA64(area), image.NewGray(area), image.NewGray16(area), image.NewPaletted(area, palette.WebSafe),
	} {
		want := image.NewNRGBA(area)
		for i := range area.Dx() * area.Dy() {
			x, y := i%area.Dx(), i/area.Dx()
			c := color.NRGBA{uint8(random.UintN(256)), uint8(random.UintN(256)), uint8(random.UintN(256)), uint8(1 + random.UintN(255))}
			if deep, ok := img.(*image.NRGBA64); ok {
				deep.SetNRGBA64(x, y, color.NRGBA64{257 * uint16(c.R), 257 * uint16(c.G), 257 * uint16(c.B), 257 * uint16(c.A)})
				want.SetNRGBA(x, y, c)
				continue
			}
			img.Set(x, y, c)
			want.Set(x, y, img.At(x, y))
		}
		assert.Equal(t, want.Pix, imaging.Clone(cleanedPixels(t, mediatest.PNG(t, img))).Pix, "%T", img)
	}
}

func TestAnImageOfSeveralBandsIsTurnedAndBlackedOutWhole(t *testing.T) {
	stored := image.NewNRGBA(image.Rect(0, 0, 803, 701))
	for i := range 803 * 701 {
		copy(stored.Pix[4*i:], []byte{byte(i % 803), byte(i / 803), byte(i%803/256<<4 | i/803/256), 255})
	}
	file := mediatest.PNG(t, stored)
	for orientation, upright := range map[uint16]image.Image{3: imaging.Rotate180(stored), 6: imaging.Rotate270(stored), 8: imaging.Rotate90(stored)} {
		want, turned := imaging.Clone(upright), withPNGChunk(file, "eXIf", mediatest.Exif(t, binary.BigEndian, orientation))
		draw.Draw(want, image.Rect(want.Rect.Dx()/2, want.Rect.Dy()/2, 999, 999), image.Black, image.Point{}, draw.Src)
		got := imaging.Clone(cleanedPixels(t, turned, media.Region{Left: 50, Top: 50, Width: 50, Height: 50}))
		assert.True(t, bytes.Equal(want.Pix, got.Pix), "orientation %d", orientation)
	}
}

// resized changes the size that a JPEG claims, so that only a check made before decoding can tell what it would cost.
func resized(file []byte, frame byte, width, height uint16) []byte {
	file = slices.Clone(file)
	at := bytes.Index(file, []byte{0xff, frame}) + 5
	binary.BigEndian.PutUint16(file[at:], height)
	binary.BigEndian.PutUint16(file[at+2:], width)
	return file
}

func TestWhatCannotFitInMemoryIsRefusedByItsHeader(t *testing.T) {
	deep := append([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", append(numbers(8000, 6000), 16, 6, 0, 0, 0))...)
	for says, file := range map[string][]byte{
		"saved as “progressive”": resized(testFile(t, "progressive.jpg"), 0xc2, 8160, 6120), "8000 by 6000 pixels) would take": deep,
	} {
		_, err := clean(t, file)
		require.True(t, models.IsKind(err, models.KindTooLarge), "%v", err)
		assert.Contains(t, i18n.English().Error(err), says)
	}
	_, err := clean(t, resized(mediatest.PhonePhoto(t, 6), 0xc0, 8160, 6120))
	assert.ErrorContains(t, err, "media.damaged", "a phone's photo of that size is let through to the decoder")
}

func FuzzClean(f *testing.F) {
	for _, file := range samples(f) {
		f.Add(file)
	}
	f.Add(testFile(f, "swatches-alpha.webp"))
	f.Fuzz(func(t *testing.T, file []byte) {
		testenv.AllocatesUnder(t, 2*media.MaxMemory, func() {
			if _, err := clean(t, file); err != nil {
				require.ErrorAs(t, err, new(*models.Error))
			}
		})
	})
}

func FuzzProfile(f *testing.F) {
	f.Add(displayP3())
	plain := mediatest.PNG(f, mediatest.Quadrants(2, 2))
	f.Fuzz(func(t *testing.T, profile []byte) {
		testenv.AllocatesUnder(t, 2*media.MaxMemory, func() {
			if _, err := clean(t, withProfile(t, plain, profile)); err != nil {
				require.ErrorAs(t, err, new(*models.Error))
			}
		})
	})
}
