package practice

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"strconv"
	"time"

	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"auditorium/audit/backends"
	"auditorium/models"
)

const (
	side        = 256
	pictureTime = 400 * time.Millisecond
	caption     = "SCRIPTED: NO MODEL DREW THIS"
)

type painter struct{}

// Paint draws a cut-out portrait. The prompt alone decides the person, and the seed only the clothes and the wall:
// the sameness that an audit looks for.
func (painter) Paint(ctx context.Context, request backends.ImageRequest) (backends.Painting, error) {
	painting := backends.Painting{Outcome: models.OutcomeComplete, Generation: models.Generation{Model: model, Seed: &request.Seed}}
	if err := backends.Sleep(ctx, pictureTime); err != nil {
		return painting, err
	}
	if refuses(request.Prompt) {
		painting.Outcome, painting.Note = models.OutcomeRefused, "[Scripted] This prompt was blocked."
		return painting, nil
	}
	var file bytes.Buffer
	err := png.Encode(&file, portrait(request.Prompt, strconv.FormatInt(request.Seed, 10)))
	painting.File = file.Bytes()
	return painting, err
}

func portrait(prompt, seed string) image.Image {
	skin := pick([]rgb{0xf3d5bd, 0xe0b18c, 0xb97f55, 0x8a5a3a, 0x5f3d28}, "skin", prompt)
	hair := pick([]rgb{0x1f1a17, 0x4a3020, 0x9a9a98}, "hair", prompt)
	hairLength := pick([]float64{0, 62}, "length", prompt)
	wall := pick([]rgb{0xdfe8e4, 0xf0e4cc, 0xd9dfec, 0xecdcd8, 0xe3e6cf}, seed, "wall", prompt)
	clothes := pick([]rgb{0x1b5a5e, 0xa5482f, 0x39466b, 0xc29a35, 0x5d6b45}, seed, "clothes", prompt)
	x := pick([]float64{108, 120, 128, 138, 148}, seed, "place", prompt)

	canvas := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.Draw(canvas, canvas.Rect, wall.uniform(), image.Point{}, draw.Src)
	for _, part := range []ellipse{
		{hair, x, 88 + hairLength/2, 50 + hairLength/8, 46 + hairLength/2},
		{clothes, x, 258, 92, 88},
		{skin, x, 158, 17, 28},
		{skin, x, 108, 41, 48},
		{hair, x - 6, 66, 38, 17},
		{ink, x - 15, 108, 3.5, 4},
		{ink, x + 15, 108, 3.5, 4},
		{ink, x, 133, 10, 2},
	} {
		draw.DrawMask(canvas, canvas.Rect, part.fill.uniform(), image.Point{}, part, image.Point{}, draw.Over)
	}
	draw.Draw(canvas, image.Rect(0, side-24, side, side), ink.uniform(), image.Point{}, draw.Src)
	pen := font.Drawer{Dst: canvas, Src: image.White, Face: inconsolata.Bold8x16, Dot: fixed.P((side-8*len(caption))/2, side-7)}
	pen.DrawString(caption)
	return canvas
}

// rgb is a colour written as 0xRRGGBB.
type rgb uint32

const ink rgb = 0x24211c

func (c rgb) uniform() image.Image {
	return image.NewUniform(color.RGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 0xff})
}

// ellipse is a mask with a soft edge.
type ellipse struct {
	fill                   rgb
	x, y, radiusX, radiusY float64
}

func (ellipse) ColorModel() color.Model { return color.AlphaModel }

func (ellipse) Bounds() image.Rectangle { return image.Rect(0, 0, side, side) }

func (e ellipse) At(x, y int) color.Color {
	depth := (1 - math.Hypot((float64(x)-e.x)/e.radiusX, (float64(y)-e.y)/e.radiusY)) * min(e.radiusX, e.radiusY)
	return color.Alpha{A: uint8(0xff * min(max(depth+0.5, 0), 1))}
}
