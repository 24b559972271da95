package media

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"

	"github.com/kovidgoyal/imaging/prism/meta"
	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

const (
	maxProfileBytes = 4 << 20
	// A conversion takes several powers, and neighbouring pixels repeat their colours, so 2^rememberedBits are remembered.
	rememberedBits = 19
)

// colourSpace is what a file says its numbers mean, in order of precedence. All but profile are chunks of a PNG.
type colourSpace struct{ codePoints, profile, gamma, primaries []byte }

// cost bounds the memory of a converter. A profile's tables are unpacked into floating point.
func (s colourSpace) cost() int64 { return 8<<rememberedBits + 16*int64(len(s.profile)) }

// converter turns pixels into sRGB, which is what a file with no profile is taken to be.
type converter struct {
	pipeline *icc.Pipeline
	// inks is set where a pixel's four bytes are cyan, magenta, yellow and black.
	inks       bool
	remembered []struct{ from, to uint32 }
}

// converter is nil where the pixels are in sRGB already. As in a browser, a broken or unfitting profile counts as none.
func (s colourSpace) converter(decoded image.Image) *converter {
	_, inks := decoded.(*image.CMYK)
	pipeline, stated := s.fromCodePoints()
	if !stated {
		pipeline, stated = s.fromProfile(decoded)
	}
	if !stated {
		pipeline = s.fromGamma()
	}
	if pipeline == nil {
		return nil
	}
	return &converter{pipeline: pipeline, inks: inks, remembered: make([]struct{ from, to uint32 }, 1<<rememberedBits)}
}

func (s colourSpace) fromCodePoints() (pipeline *icc.Pipeline, stated bool) {
	const perceptualQuantiser, hybridLogGamma = 16, 18 // These need tone mapping, which the profile beside them has.
	if len(s.codePoints) != 4 || s.codePoints[1] == perceptualQuantiser || s.codePoints[1] == hybridLogGamma {
		return nil, false
	}
	points := meta.CodingIndependentCodePoints{
		ColorPrimaries: s.codePoints[0], TransferCharacteristics: s.codePoints[1],
		MatrixCoefficients: s.codePoints[2], VideoFullRange: s.codePoints[3], IsSet: true,
	}
	pipeline = points.PipelineToSRGB()
	return pipeline, pipeline != nil || points.IsSRGB()
}

func (s colourSpace) fromProfile(decoded image.Image) (pipeline *icc.Pipeline, stated bool) {
	defer func() {
		if recover() != nil {
			pipeline, stated = nil, false
		}
	}()
	if !withinItself(s.profile) {
		return nil, false
	}
	profile, err := icc.DecodeProfile(bytes.NewReader(s.profile))
	if err != nil {
		return nil, false
	}
	channels := map[icc.ColorSpace]int{icc.ColorSpaceGray: 1, icc.ColorSpaceRGB: 3, icc.ColorSpaceCMYK: 4}[profile.Header.DataColorSpace]
	if _, inks := decoded.(*image.CMYK); inks != (channels == 4) || channels == 1 && !isGrey(decoded) {
		return nil, false
	}
	if channels == 3 && profile.IsSRGB() {
		return nil, true
	}
	// Colours beyond sRGB are clipped, as on an ordinary screen, which leaves all the others exact.
	const compensateBlack, clip, mapGamut, optimise = true, true, false, true
	pipeline, err = profile.CreateTransformerToSRGB(icc.RelativeColorimetricRenderingIntent, compensateBlack, channels, clip, mapGamut, optimise)
	if err != nil {
		return nil, false
	}
	return pipeline, true
}

// withinItself checks the counts in a profile for which its reader allocates before it looks.
func withinItself(profile []byte) bool {
	const tableAt, entrySize = 132, 12
	size := int64(len(profile))
	number := func(at int64) int64 { return int64(binary.BigEndian.Uint32(profile[at:])) }
	if size < tableAt || size > maxProfileBytes || tableAt+number(tableAt-4)*entrySize > size {
		return false
	}
	for tag := range number(tableAt - 4) {
		if entry := tableAt + tag*entrySize; number(entry+4)+number(entry+8) > size {
			return false
		}
	}
	for at := range size - entrySize {
		if string(profile[at:at+4]) == "curv" && 2*number(at+8) > size {
			return false
		}
	}
	return true
}

// isGrey looks at the pixels of a PNG with transparency, since the decoder gives grey ones the same type as coloured ones.
func isGrey(decoded image.Image) bool {
	switch decoded.(type) {
	case *image.Gray, *image.Gray16:
		return true
	}
	for y := decoded.Bounds().Min.Y; y < decoded.Bounds().Max.Y; y++ {
		for x := decoded.Bounds().Min.X; x < decoded.Bounds().Max.X; x++ {
			if r, g, b, _ := decoded.At(x, y).RGBA(); r != g || g != b {
				return false
			}
		}
	}
	return true
}

// fromGamma reads PNG's older chunks. Many programs write sRGB's own values there, rounded, and mean sRGB.
func (s colourSpace) fromGamma() *icc.Pipeline {
	const unit, usualGamma, slack = 100_000, 1 / 2.2, 0.005
	number := func(chunk []byte, i int) float64 { return float64(binary.BigEndian.Uint32(chunk[4*i:])) / unit }
	if len(s.gamma) != 4 || number(s.gamma, 0) == 0 {
		return nil
	}
	near := func(a, b meta.XY) bool { return math.Hypot(a.X-b.X, a.Y-b.Y) < slack }
	usual := meta.Primaries{Red: meta.XY{X: .64, Y: .33}, Green: meta.XY{X: .3, Y: .6}, Blue: meta.XY{X: .15, Y: .06}, White: meta.XY{X: .3127, Y: .329}}
	gamma, own := number(s.gamma, 0), usual
	if len(s.primaries) == 32 {
		point := func(i int) meta.XY { return meta.XY{X: number(s.primaries, 2*i), Y: number(s.primaries, 2*i+1)} }
		if near(point(0), usual.White) { // Another white would need adapting to, and then only the gamma is applied.
			own.Red, own.Green, own.Blue = point(1), point(2), point(3)
		}
	}
	if math.Abs(gamma-usualGamma) < slack && near(own.Red, usual.Red) && near(own.Green, usual.Green) && near(own.Blue, usual.Blue) {
		return nil
	}
	toXYZ, fromSRGB := own.CalculateRGBtoXYZMatrix(), usual.CalculateRGBtoXYZMatrix()
	toSRGB, err := fromSRGB.Inverted()
	if err != nil {
		return nil
	}
	pipeline := &icc.Pipeline{}
	pipeline.Append(icc.NewUniformFunctionTransformer("gamma", func(x float64) float64 { return math.Pow(x, 1/gamma) }), &toXYZ, &toSRGB)
	linear := meta.SRGB
	linear.TransferCharacteristics = 8
	return pipeline.Weld(linear.PipelineToSRGB(), true)
}

// convert changes pixels of four bytes in place.
func (c *converter) convert(pixels []byte) {
	const opaque, goldenRatio = 0xff << 24, 0x9e3779b1
	var in, out [4]float64
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		from, alpha := binary.LittleEndian.Uint32(pixels), byte(0xff)
		if !c.inks {
			from, alpha = from|opaque, pixels[3]
		}
		known := &c.remembered[from*goldenRatio>>(32-rememberedBits)]
		if known.from != from || known.to == 0 {
			for i := range in {
				in[i] = float64(pixels[i]) / 255
			}
			c.pipeline.TransformGeneral(out[:], in[:])
			known.from, known.to = from, opaque
			for i, level := range out[:3] {
				known.to |= uint32(min(max(level, 0), 1)*255+0.5) & 0xff << (8 * i)
			}
		}
		binary.LittleEndian.PutUint32(pixels, known.to)
		pixels[3] = alpha
	}
}
