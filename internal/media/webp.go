package media

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"math"
	"slices"

	"golang.org/x/image/webp"
)

// webpSource hands the decoder only the chunks of one still picture: it reads no animation, and it refuses a file
// whose header promises transparency that the picture turns out not to have.
func webpSource(file []byte) source {
	const riffHeader, frameHeader, extendedHeader, hasAlpha = 12, 16, 10, 1 << 4
	chunks := file[riffHeader:]
	src := source{
		decoder: decodeWebP, header: webp.DecodeConfig, output: PNG,
		orientation: exifOrientation(webpChunk(chunks, "EXIF")), colours: colourSpace{profile: webpChunk(chunks, "ICCP")},
	}
	var size []byte
	if frame := webpChunk(chunks, "ANMF"); len(frame) > frameHeader {
		size, chunks = frame[6:12], frame[frameHeader:]
	} else if extended := webpChunk(chunks, "VP8X"); len(extended) == extendedHeader {
		size = extended[4:]
	}
	var still [][]byte
	var pixelBytes int64
	switch lossy, alpha := webpChunk(chunks, "VP8 "), webpChunk(chunks, "ALPH"); {
	case lossy == nil:
		still, pixelBytes = asWebPChunk("VP8L", webpChunk(chunks, "VP8L")), 7
	case alpha == nil || size == nil:
		still, pixelBytes, src.output = asWebPChunk("VP8 ", lossy), 2, JPEG
	default:
		extended := append([]byte{hasAlpha, 0, 0, 0}, size...)
		still, pixelBytes = slices.Concat(asWebPChunk("VP8X", extended), asWebPChunk("ALPH", alpha), asWebPChunk("VP8 ", lossy)), 9
	}
	src.open = func() io.Reader {
		content := bytes.Join(still, nil)
		head := append(binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(4+len(content))), "WEBP"...)
		return io.MultiReader(bytes.NewReader(head), bytes.NewReader(content))
	}
	src.decodeBytes = func(pixels int64) int64 { return pixels*pixelBytes + 2*int64(len(file)) }
	return src
}

// webpChunk finds the first chunk of a name. A chunk is its name, its length and its content, padded to an even length.
func webpChunk(chunks []byte, name string) []byte {
	for rest := chunks; len(rest) >= 8; {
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

func asWebPChunk(name string, content []byte) [][]byte {
	return [][]byte{binary.LittleEndian.AppendUint32([]byte(name), uint32(len(content))), content, make([]byte, len(content)%2)}
}

// decodeWebP mends the range of a lossy picture. It is stored as video is, with black at 16 and white at 235, and
// Go's decoders, the one built on libwebp too, return those samples in a type that means 0 to 255.
func decodeWebP(file io.Reader) (image.Image, error) {
	decoded, err := webp.Decode(file)
	planes, _ := decoded.(*image.YCbCr)
	if transparent, ok := decoded.(*image.NYCbCrA); ok {
		planes = &transparent.YCbCr
	}
	if planes != nil {
		stretch(planes.Y, 16, 0, 219)
		stretch(planes.Cb, 128, 128, 224)
		stretch(planes.Cr, 128, 128, 224)
	}
	return decoded, err
}

// stretch widens samples that have span steps to 255 steps, with the value from becoming to.
func stretch(samples []byte, from, to, span float64) {
	var table [256]byte
	for i := range table {
		table[i] = byte(min(max(math.Round((float64(i)-from)*255/span+to), 0), 255))
	}
	for i, sample := range samples {
		samples[i] = table[sample]
	}
}
