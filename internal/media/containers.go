package media

import (
	"bytes"
	"encoding/binary"
	"slices"
)

const exifMark = "Exif\x00\x00"

// jpegExif finds the Exif block among the segments that come before the pixels.
func jpegExif(file []byte) []byte {
	const app1, startOfScan, padding = 0xe1, 0xda, 0xff
	for rest := file[2:]; len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan; {
		if rest[1] == padding {
			rest = rest[1:]
			continue
		}
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		if rest[1] == app1 && bytes.HasPrefix(rest[4:end], []byte(exifMark)) {
			return rest[4:end]
		}
		rest = rest[end:]
	}
	return nil
}

// pngExif finds the eXIf chunk. A chunk is its length, its name, its content and a checksum.
func pngExif(file []byte) []byte {
	for rest := file[8:]; len(rest) >= 12; {
		length := int64(binary.BigEndian.Uint32(rest))
		if length > int64(len(rest)-12) {
			break
		}
		if string(rest[4:8]) == "eXIf" {
			return rest[8 : 8+length]
		}
		rest = rest[12+length:]
	}
	return nil
}

// webpChunk finds the first chunk of a name. A chunk is its name, its length and its content, padded to an even length.
func webpChunk(file []byte, name string) []byte {
	for rest := file[12:]; len(rest) >= 8; {
		end := 8 + int64(binary.LittleEndian.Uint32(rest[4:]))
		if end > int64(len(rest)) {
			break
		}
		if string(rest[:4]) == name {
			return rest[8:end]
		}
		rest = rest[min(end+end%2, int64(len(rest))):]
	}
	return nil
}

// stillWebP wraps an animation's first frame as a file of its own, since the decoder reads only stills.
func stillWebP(file []byte) []byte {
	const frameHeader, hasAlpha = 16, 1 << 4
	frame := webpChunk(file, "ANMF")
	if len(frame) <= frameHeader {
		return file
	}
	size, chunks := frame[6:12], frame[frameHeader:]
	if bytes.HasPrefix(chunks, []byte("ALPH")) {
		chunks = slices.Concat([]byte("VP8X"), []byte{10, 0, 0, 0, hasAlpha, 0, 0, 0}, size, chunks)
	}
	return slices.Concat(binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(4+len(chunks))), []byte("WEBP"), chunks)
}
