package reportpages

import (
	"net/url"
	"strconv"
	"strings"

	"auditorium/audit/images"
	"auditorium/internal/media"
	"auditorium/models"
	"auditorium/web/page"
)

// BlackOutPath is the page on which an image's owner paints part of it black, and which leads back to next.
func BlackOutPath(image models.ID, next string) string {
	return models.MediaPath(image) + "/black-out?" + url.Values{"next": {next}}.Encode()
}

func (h imageHandlers) chooseRegion(r *page.Request) error {
	image, err := h.images.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	if !image.Mine {
		return models.NotFound()
	}
	return r.Render(blackOutPage(image, r.Next("/runs")))
}

func (h imageHandlers) blackOut(r *page.Request) error {
	var problems models.Problems
	percent := func(name string) float64 {
		value, err := strconv.ParseFloat(strings.TrimSpace(r.Form(name)), 64)
		if err != nil {
			problems.Add(name, models.Msg("image.error.percent"))
		}
		return value
	}
	region := media.Region{Left: percent("left"), Top: percent("top"), Width: percent("width"), Height: percent("height")}
	if err := problems.Err(); err != nil {
		return err
	}
	if _, err := h.chat.BlackOut(r.Context(), r.Actor, r.ID(), images.Blackout{Regions: []media.Region{region}}); err != nil {
		return err
	}
	return r.Done(BlackOutPath(r.ID(), r.Next("/runs")), "image.black_out.done")
}
