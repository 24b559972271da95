package media

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/kovidgoyal/imaging"
	"github.com/kovidgoyal/imaging/nrgba"
	"github.com/kovidgoyal/imaging/types"
)

// bandPixels is about how many pixels are worked on at once.
const bandPixels = 1 << 19

// canvasBytes bounds what a canvas and the encoders take: bands, and the image narrowed to a thumbnail's width.
func canvasBytes(pixels int64) int64 { return 2<<20 + min(20*pixels, 24<<20) }

// canvas is a decoded image as it is to be kept: upright, in sRGB, and blacked out. It makes those pixels one band of
// rows at a time, as an encoder asks for them from the top down, since a whole copy would take four bytes a pixel.
type canvas struct {
	stored types.Scanner
	// alpha is the transparency of a lossy WebP, which stored does not read.
	alpha       *image.NYCbCrA
	orientation orientation
	converter   *converter
	blackOut    []Region
	size        image.Point
	opaque      bool

	rows    int
	band    image.NRGBA
	scanned []byte
	pixel   color.NRGBA
	// narrow gathers the bands at the thumbnail's width.
	narrow *image.NRGBA
}

func newCanvas(decoded image.Image, o orientation, convert *converter, blackOut []Region) *canvas {
	c := &canvas{orientation: o, converter: convert, blackOut: blackOut, size: decoded.Bounds().Size()}
	if known, ok := decoded.(interface{ Opaque() bool }); ok {
		c.opaque = known.Opaque()
	}
	switch img := decoded.(type) {
	case *image.NYCbCrA:
		c.alpha, decoded = img, &img.YCbCr
	case *image.CMYK:
		if convert != nil { // The converter wants the inks as they are.
			decoded = &image.NRGBA{Pix: img.Pix, Stride: img.Stride, Rect: img.Rect}
		}
	}
	c.stored = nrgba.NewNRGBAScanner(decoded)
	if swap, _, _ := o.steps(); swap {
		c.size.X, c.size.Y = c.size.Y, c.size.X
	}
	const jpegRows = 16 // The JPEG encoder goes to and fro within so many rows.
	c.rows = min(max(bandPixels/c.size.X/jpegRows, 1)*jpegRows, c.size.Y)
	c.band = image.NRGBA{Pix: make([]byte, 4*c.size.X*c.rows), Stride: 4 * c.size.X}
	c.scanned = make([]byte, len(c.band.Pix))
	c.narrow = image.NewNRGBA(image.Rect(0, 0, thumbnailSize(c.size).X, c.size.Y))
	return c
}

func (c *canvas) ColorModel() color.Model { return color.NRGBAModel }
func (c *canvas) Bounds() image.Rectangle { return image.Rectangle{Max: c.size} }

// Opaque goes by the finished pixels, so that not even the kind of file tells what lay under a blacked-out region.
func (c *canvas) Opaque() bool {
	for top := 0; !c.opaque && top < c.size.Y; top += c.rows {
		if c.prepare(top); !c.band.Opaque() {
			return false
		}
	}
	return true
}

// At's result is good until the next call: a pointer spares an allocation for each pixel.
func (c *canvas) At(x, y int) color.Color {
	if y < c.band.Rect.Min.Y || y >= c.band.Rect.Max.Y {
		c.prepare(y - y%c.rows)
	}
	if c.pixel = c.band.NRGBAAt(x, y); c.pixel.A != 0xff {
		return c.pixel // Only as a value does it escape the rounding of premultiplied alpha.
	}
	return &c.pixel
}

func (c *canvas) prepare(top int) {
	c.band.Rect = image.Rect(0, top, c.size.X, min(top+c.rows, c.size.Y))
	c.turnUpright()
	pixels := c.band.Pix[:c.band.Stride*c.band.Rect.Dy()]
	if c.converter != nil {
		c.converter.convert(pixels)
	}
	// An editor's eraser leaves what it erased under the transparent pixels.
	for i := 0; i < len(pixels); i += 4 {
		if pixels[i+3] == 0 {
			clear(pixels[i : i+3])
		}
	}
	for _, region := range c.blackOut {
		region.paint(&c.band, c.size)
	}
	atOrigin := &image.NRGBA{Pix: pixels, Stride: c.band.Stride, Rect: c.band.Rect.Sub(c.band.Rect.Min)}
	narrowed := imaging.Resize(atOrigin, c.narrow.Rect.Dx(), atOrigin.Rect.Dy(), imaging.CatmullRom)
	draw.Draw(c.narrow, c.band.Rect, narrowed, image.Point{}, draw.Src)
}

// turnUpright fills the band from the stored rows or columns that it shows.
func (c *canvas) turnUpright() {
	swap, fromRight, fromBottom := c.orientation.steps()
	area, size := c.band.Rect, c.size
	if swap {
		area, size = image.Rect(area.Min.Y, area.Min.X, area.Max.Y, area.Max.X), image.Pt(size.Y, size.X)
	}
	first, across, down := 0, 4, 4*area.Dx()
	if fromRight {
		area.Min.X, area.Max.X = size.X-area.Max.X, size.X-area.Min.X
		first, across = first+across*(area.Dx()-1), -across
	}
	if fromBottom {
		area.Min.Y, area.Max.Y = size.Y-area.Max.Y, size.Y-area.Min.Y
		first, down = first+down*(area.Dy()-1), -down
	}
	if swap {
		across, down = down, across
	}
	c.scan(area)
	for y := range c.band.Rect.Dy() {
		row := c.band.Pix[y*c.band.Stride:]
		for x := range c.size.X {
			*(*[4]byte)(row[4*x:]) = [4]byte(c.scanned[first+y*down+x*across:])
		}
	}
}

func (c *canvas) scan(area image.Rectangle) {
	c.stored.Scan(area.Min.X, area.Min.Y, area.Max.X, area.Max.Y, c.scanned[:4*area.Dx()*area.Dy()])
	if c.alpha == nil {
		return
	}
	for y := range area.Dy() {
		for x := range area.Dx() {
			c.scanned[4*(y*area.Dx()+x)+3] = c.alpha.A[c.alpha.AOffset(area.Min.X+x, area.Min.Y+y)]
		}
	}
}
