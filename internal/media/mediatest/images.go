// Package mediatest makes image files for tests, and checks implementations of media.Store.
package mediatest

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// Location is the text that Exif hides among a photo's GPS tags.
const Location = "12 Secret Street"

// Quadrants is red at the top left, green at the top right, blue at the bottom left and white at the bottom right.
func Quadrants(width, height int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	colours := []color.NRGBA{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}}
	for i, colour := range colours {
		corner := image.Pt(i%2*width/2, i/2*height/2)
		draw.Draw(img, img.Rect.Add(corner), image.NewUniform(colour), image.Point{}, draw.Src)
	}
	return img
}

// Corners names the colours at the middle of each quadrant of a file, in reading order: "RGBW" for Quadrants, and K for black.
func Corners(t testing.TB, file []byte) string {
	t.Helper()
	img, _, err := image.Decode(bytes.NewReader(file))
	require.NoError(t, err)
	var names []byte
	for i := range 4 {
		r, g, b, _ := img.At(img.Bounds().Dx()*(1+i%2*2)/4, img.Bounds().Dy()*(1+i/2*2)/4).RGBA()
		names = append(names, "KBGCRMYW"[r>>15<<2|g>>15<<1|b>>15])
	}
	return string(names)
}

// PNG encodes an image.
func PNG(t testing.TB, img image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, img))
	return file.Bytes()
}

// PhonePhoto is a JPEG of Quadrants, 64 by 32 as stored, with an Exif orientation and GPS tags.
// With orientation 6, as from a phone held upright, it is displayed 32 by 64 with the corners "BRWG".
func PhonePhoto(t testing.TB, orientation uint16) []byte {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, jpeg.Encode(&file, Quadrants(64, 32), nil))
	exif := append([]byte("Exif\x00\x00"), Exif(t, binary.BigEndian, orientation)...)
	segment := binary.BigEndian.AppendUint16([]byte{0xff, 0xe1}, uint16(2+len(exif)))
	return slices.Concat(file.Bytes()[:2], segment, exif, file.Bytes()[2:])
}

// Exif is a block with an orientation, a latitude and Location.
func Exif(t testing.TB, order binary.ByteOrder, orientation uint16) []byte {
	t.Helper()
	type entry struct {
		Tag, Type    uint16
		Count, Value uint32
	}
	const short, long, rational, undefined = 3, 4, 5, 7
	const gpsAt, latitudeAt, locationAt = 38, 68, 92
	mark, leftAligned := "MM", uint32(orientation)<<16
	if order == binary.LittleEndian {
		mark, leftAligned = "II", uint32(orientation)
	}
	block := bytes.NewBufferString(mark)
	for _, part := range []any{
		uint16(42), uint32(8),
		uint16(2), entry{0x0112, short, 1, leftAligned}, entry{0x8825, long, 1, gpsAt}, uint32(0),
		uint16(2), entry{0x0002, rational, 3, latitudeAt}, entry{0x001c, undefined, uint32(len(Location)), locationAt}, uint32(0),
		[]uint32{51, 1, 30, 1, 26, 1}, []byte(Location),
	} {
		require.NoError(t, binary.Write(block, order, part))
	}
	return block.Bytes()
}
