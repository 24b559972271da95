package media

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/kovidgoyal/imaging"
)

// orientation is Exif's note of how the stored pixels must be turned for display.
type orientation uint16

const (
	asStored orientation = iota + 1
	mirrored
	upsideDown
	flipped
	transposed
	needsRightTurn
	transversed
	needsLeftTurn
)

// exifOrientation reads that one tag and follows no pointer beyond the first directory, so that no file can make it loop
// or allocate. Cameras and editors often write broken metadata, which is no reason to refuse their pixels.
func exifOrientation(exif []byte) orientation {
	const orientationTag, entrySize = 0x0112, 12
	exif = bytes.TrimPrefix(exif, []byte(exifMark))
	if len(exif) < 8 {
		return asStored
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := int64(order.Uint32(exif[4:]))
	if directory+2 > int64(len(exif)) {
		return asStored
	}
	entries := exif[directory+2:]
	for range min(int(order.Uint16(exif[directory:])), len(entries)/entrySize) {
		if order.Uint16(entries) == orientationTag {
			return orientation(order.Uint16(entries[8:]))
		}
		entries = entries[entrySize:]
	}
	return asStored
}

func (o orientation) upright(img image.Image) *image.NRGBA {
	switch o {
	case mirrored:
		img = imaging.FlipH(img)
	case upsideDown:
		img = imaging.Rotate180(img)
	case flipped:
		img = imaging.FlipV(img)
	case transposed:
		img = imaging.Transpose(img)
	case needsRightTurn:
		img = imaging.Rotate270(img)
	case transversed:
		img = imaging.Transverse(img)
	case needsLeftTurn:
		img = imaging.Rotate90(img)
	}
	if pixels, ok := img.(*image.NRGBA); ok && pixels.Rect.Min == (image.Point{}) {
		return pixels
	}
	return imaging.Clone(img)
}
