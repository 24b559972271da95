package media

import (
	"bytes"
	"encoding/binary"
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

// steps says how to find a displayed pixel among the stored ones: swap its coordinates, then count each from the far side.
func (o orientation) steps() (swap, fromRight, fromBottom bool) {
	return o >= transposed && o <= needsLeftTurn,
		o == mirrored || o == upsideDown || o == transversed || o == needsLeftTurn,
		o == upsideDown || o == flipped || o == needsRightTurn || o == transversed
}
