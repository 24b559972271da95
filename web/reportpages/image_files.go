package reportpages

import (
	"net/http"

	"auditorium/audit/images"
	"auditorium/web/page"
)

// file lets a browser keep an image but makes it ask each time, since its audience can narrow at any moment.
func (h imageHandlers) file(size images.Size) page.Handler {
	return func(r *page.Request) error {
		file, err := h.images.Open(r.Context(), r.Actor, r.ID(), size)
		if err != nil {
			return err
		}
		defer file.Close()
		header, tag := r.Echo().Response().Header(), `"`+file.Version+`"`
		header.Set("Cache-Control", "private, no-cache")
		header.Set("ETag", tag)
		if r.HTTP().Header.Get("If-None-Match") == tag {
			return r.Echo().NoContent(http.StatusNotModified)
		}
		return r.Echo().Stream(http.StatusOK, string(file.Type), file)
	}
}
