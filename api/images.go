package api

import (
	"context"
	"io"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"auditorium/audit/images"
	"auditorium/models"
)

// Images adds the operations on images.
func (s *Server) Images(service *images.Service) {
	type sized struct {
		ByID
		Size images.Size `query:"size" enum:"full,thumbnail" default:"full"`
	}
	handle(s, create("/media", "Upload an image: send the JPEG, PNG, WebP or GIF file itself as the body"),
		func(ctx context.Context, actor models.Actor, in *upload) (images.Image, error) {
			return service.Upload(ctx, actor, in.file)
		})
	s.huma.OpenAPI().Paths["/media"].Post.RequestBody = &huma.RequestBody{
		Required: true, Content: map[string]*huma.MediaType{"image/*": {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}},
	}
	handle(s, get("/media/{id}", "Describe an image"), byID(service.Get))
	register(s, get("/media/{id}/file", "Download an image or its thumbnail"),
		func(ctx context.Context, actor models.Actor, in *sized) (*huma.StreamResponse, error) {
			opened, err := service.Open(ctx, actor, in.ID, in.Size)
			if err != nil {
				return nil, err
			}
			return &huma.StreamResponse{Body: func(c huma.Context) {
				defer opened.Close()
				c.SetHeader("Content-Type", string(opened.Type))
				if _, err := io.Copy(c.BodyWriter(), opened); err != nil {
					panic(http.ErrAbortHandler) // Half an image must not pass as a whole one.
				}
			}}, nil
		})
}
