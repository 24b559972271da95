package media

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image/png"
	"io"
)

func pngSource(file []byte) source {
	colours := colourSpace{codePoints: pngChunk(file, "cICP"), profile: pngProfile(pngChunk(file, "iCCP"))}
	if pngChunk(file, "sRGB") == nil {
		colours.gamma, colours.primaries = pngChunk(file, "gAMA"), pngChunk(file, "cHRM")
	}
	return source{
		open: reading(file), decoder: png.Decode, header: png.DecodeConfig, output: PNG,
		orientation: exifOrientation(pngChunk(file, "eXIf")), colours: colours,
		decodeBytes: func(pixels int64) int64 { return pixels * pngPixelBytes(file) },
	}
}

// pngPixelBytes is what the decoder takes for each pixel of a file whose header it has accepted.
func pngPixelBytes(file []byte) int64 {
	const grey, palette, headerSize = 0, 3, 13
	header, size := pngChunk(file, "IHDR"), int64(4)
	if len(header) < headerSize {
		return size
	}
	depth, kind, interlaced := header[8], header[9], header[12] != 0
	if kind == palette || kind == grey && pngChunk(file, "tRNS") == nil {
		size = 1
	}
	if depth == 16 {
		size *= 2
	}
	if interlaced {
		size *= 2
	}
	return size
}

// pngChunk finds the first chunk of a name. A chunk is its length, its name, its content and a checksum.
func pngChunk(file []byte, name string) []byte {
	for rest := file[8:]; len(rest) >= 12; {
		length := int64(binary.BigEndian.Uint32(rest))
		if length > int64(len(rest)-12) {
			break
		}
		if string(rest[4:8]) == name {
			return rest[8 : 8+length]
		}
		rest = rest[12+length:]
	}
	return nil
}

// pngProfile unpacks a profile, which follows its name and a zero for the method of compression.
func pngProfile(chunk []byte) []byte {
	_, packed, _ := bytes.Cut(chunk, []byte{0, 0})
	unpacker, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil
	}
	profile, err := io.ReadAll(io.LimitReader(unpacker, maxProfileBytes+1))
	if err != nil {
		return nil
	}
	return profile
}
