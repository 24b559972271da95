package media

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"

	"github.com/kovidgoyal/imaging/jpeg" // Unlike the standard decoder, it reads every chroma subsampling.
)

// JPEG's markers.
const (
	markerBaseline    = 0xc0
	markerExtended    = 0xc1
	markerProgressive = 0xc2
	markerEnd         = 0xd9
	markerScan        = 0xda
	markerExif        = 0xe1
	markerProfile     = 0xe2
)

const (
	exifMark    = "Exif\x00\x00"
	profileMark = "ICC_PROFILE\x00"
	// maxScans is far above what encoders write. Each scan is a pass over the whole image, however few bytes it has.
	maxScans = 100
)

// jpegLayout is what the segments of a JPEG say about it.
type jpegLayout struct {
	exif []byte
	// profile is in numbered pieces.
	profile       [256][]byte
	progressive   bool
	width, height int64
	components    []jpegComponent
	scans         int
}

type jpegComponent struct {
	id byte
	// across and down are its sampling factors.
	across, down int64
	// final has a bit for each of the 64 coefficients that a scan has given in full.
	final uint64
}

func jpegSource(file []byte) (source, error) {
	var layout jpegLayout
	end, whole := layout.walk(file)
	if !whole {
		return source{}, damaged()
	}
	return source{
		// The end marker is supplied here, since some phones and scanners leave it out.
		open: func() io.Reader {
			return io.MultiReader(bytes.NewReader(file[:end]), bytes.NewReader([]byte{0xff, markerEnd}))
		},
		decoder: jpeg.Decode, header: jpeg.DecodeConfig, output: JPEG, progressive: layout.progressive,
		orientation: exifOrientation(layout.exif), colours: colourSpace{profile: bytes.Join(layout.profile[:], nil)},
		decodeBytes: func(int64) int64 { return layout.decodeBytes() },
	}, nil
}

// walk finds where the pixels end. A file that stops between two scans is not whole: it would decode, but blurred.
func (l *jpegLayout) walk(file []byte) (end int, whole bool) {
	for at := nextMarker(file, 2); l.scans <= maxScans; {
		if l.complete() || at+2 <= len(file) && file[at+1] == markerEnd {
			return at, true
		}
		if at+4 > len(file) {
			break
		}
		next := at + 2 + int(binary.BigEndian.Uint16(file[at+2:]))
		if next < at+4 || next > len(file) {
			break
		}
		l.take(file[at+1], file[at+4:next])
		at = nextMarker(file, next)
	}
	return 0, false
}

// nextMarker passes over compressed pixels, with their escaped bytes, padding and restart markers.
func nextMarker(file []byte, from int) int {
	for i := from; i+1 < len(file); i++ {
		if next := file[i+1]; file[i] == 0xff && next != 0 && next != 0xff && next&0xf8 != 0xd0 {
			return i
		}
	}
	return len(file)
}

func (l *jpegLayout) take(marker byte, content []byte) {
	switch marker {
	case markerExif:
		if l.exif == nil && bytes.HasPrefix(content, []byte(exifMark)) {
			l.exif = content
		}
	case markerProfile:
		if piece, found := bytes.CutPrefix(content, []byte(profileMark)); found && len(piece) > 2 {
			l.profile[piece[0]] = piece[2:]
		}
	case markerBaseline, markerExtended, markerProgressive:
		if l.components == nil && len(content) > 6 {
			l.frame(marker, content)
		}
	case markerScan:
		if l.scans++; len(content) >= 6 {
			l.scan(content)
		}
	}
}

func (l *jpegLayout) frame(marker byte, content []byte) {
	const mostComponents = 4
	l.progressive = marker == markerProgressive
	l.height, l.width = int64(binary.BigEndian.Uint16(content[1:])), int64(binary.BigEndian.Uint16(content[3:]))
	for rest := content[6:]; len(rest) >= 3 && len(l.components) < mostComponents; rest = rest[3:] {
		l.components = append(l.components, jpegComponent{id: rest[0], across: max(int64(rest[1]>>4), 1), down: max(int64(rest[1]&0xf), 1)})
	}
}

func (l *jpegLayout) scan(content []byte) {
	selectors, band := content[1:len(content)-3], content[len(content)-3:]
	given := uint64(math.MaxUint64)
	if l.progressive {
		first, last, bitsToCome := band[0], band[1], band[2]&0xf
		if given = given << first & (given >> (63 - last)); bitsToCome > 0 {
			return
		}
	}
	for i := 0; i < len(selectors); i += 2 {
		for c := range l.components {
			if l.components[c].id == selectors[i] {
				l.components[c].final |= given
			}
		}
	}
}

func (l *jpegLayout) complete() bool {
	for _, component := range l.components {
		if component.final != math.MaxUint64 {
			return false
		}
	}
	return len(l.components) > 0
}

// decodeBytes follows the decoder's allocations: a byte for each sample, and four more while a progressive file is read.
func (l *jpegLayout) decodeBytes() int64 {
	if len(l.components) == 0 {
		return 0
	}
	first := l.components[0]
	units := (l.width/(8*first.across) + 1) * (l.height/(8*first.down) + 1)
	var samples, across, down int64
	for _, c := range l.components {
		samples, across, down = samples+64*units*c.across*c.down, max(across, c.across), max(down, c.down)
	}
	total := samples
	if !l.ordinary() { // Such planes are kept at full size, and may be copied into pixels of up to four bytes.
		total = 64*units*across*down*int64(len(l.components)) + 4*l.width*l.height
	}
	if l.progressive {
		total += 4 * samples
	}
	return total
}

// ordinary reports grey, or YCbCr as cameras write it.
func (l *jpegLayout) ordinary() bool {
	c := l.components
	return len(c) == 1 || len(c) == 3 && c[0].id != 'R' && c[0].across <= 2 && c[0].down <= 2 && c[1].across*c[1].down*c[2].across*c[2].down == 1
}
