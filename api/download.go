package api

import (
	"io"
	"mime"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
)

// download streams a file. Whatever could refuse it must have been checked by then.
func (s *Server) download(name, mediaType string, write func(io.Writer) error) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(c huma.Context) {
		c.SetHeader("Content-Type", mediaType)
		c.SetHeader("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
		c.SetStatus(http.StatusOK)
		if err := write(c.BodyWriter()); err != nil {
			if c.Context().Err() == nil {
				s.log.ErrorContext(c.Context(), "a download broke off", "error", err)
			}
			panic(http.ErrAbortHandler) // Dropping the connection keeps half a file from passing as a whole one.
		}
	}}
}
