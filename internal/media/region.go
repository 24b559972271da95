package media

import (
	"image"
	"image/draw"
	"math"

	"auditorium/models"
)

// MaxRegions is how many regions can be blacked out in one step.
const MaxRegions = 50

// Region is a rectangle in percent of an image's width and height, so that it means the same at any displayed size.
type Region struct {
	Left   float64 `json:"left" doc:"Percent of the width, from the left edge."`
	Top    float64 `json:"top" doc:"Percent of the height, from the top edge."`
	Width  float64 `json:"width" doc:"Percent of the width."`
	Height float64 `json:"height" doc:"Percent of the height."`
}

func checkRegions(regions []Region) error {
	if len(regions) > MaxRegions {
		return models.Invalid("regions", models.Msg("media.too_many_regions").Int("limit", MaxRegions))
	}
	for _, r := range regions {
		if !spans(r.Left, r.Width) || !spans(r.Top, r.Height) {
			return models.Invalid("regions", models.Msg("media.bad_region"))
		}
	}
	return nil
}

// spans is written so that NaN fails it.
func spans(start, length float64) bool {
	return start >= 0 && start < 100 && length > 0 && length <= 100
}

// paint covers what the region touches of a band, in an image of the given size. It rounds outward.
func (r Region) paint(band *image.NRGBA, size image.Point) {
	width, height := float64(size.X), float64(size.Y)
	area := image.Rect(
		int(r.Left*width/100), int(r.Top*height/100),
		int(math.Ceil((r.Left+r.Width)*width/100)), int(math.Ceil((r.Top+r.Height)*height/100)),
	)
	draw.Draw(band, area, image.Black, image.Point{}, draw.Src)
}
