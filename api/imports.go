package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"auditorium/audit/imports"
	"auditorium/models"
)

type exportUpload struct {
	All      bool `query:"all" doc:"Keep every conversation, with no step of choosing."`
	Branches bool `query:"branches" doc:"With all: also keep versions that were edited or regenerated away."`
	Memory   bool `query:"memory" doc:"With all: add the account's memory to the context of each conversation."`
	upload
}

// Imports adds the operations on chat exports.
func (s *Server) Imports(service *imports.Service) {
	type entries struct {
		ByID
		Words string `query:"q" doc:"Only those whose title holds this."`
		models.Paging
	}
	handle(s, create("/imports", "Upload a chat export: send the file itself as the body"),
		func(ctx context.Context, actor models.Actor, in *exportUpload) (imports.Import, error) {
			return service.Upload(ctx, actor, in.file, models.ImportChoice{All: in.All, Branches: in.Branches, Memory: in.Memory})
		})
	s.huma.OpenAPI().Paths["/imports"].Post.RequestBody = &huma.RequestBody{
		Required: true,
		Content:  map[string]*huma.MediaType{"application/octet-stream": {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}},
	}
	handle(s, get("/imports", "List your imports of the last hour"),
		plain(func(ctx context.Context, actor models.Actor) (models.Page[imports.Import], error) {
			return whole(service.List(ctx, actor))
		}))
	handle(s, get("/imports/{id}", "See how far your import has come"), byID(service.Get))
	handle(s, get("/imports/{id}/conversations", "List the conversations of a waiting export"),
		func(ctx context.Context, actor models.Actor, in *entries) (models.Page[imports.Entry], error) {
			return service.Entries(ctx, actor, in.ID, in.Words, in.Paging)
		})
	handle(s, post("/imports/{id}/choice", "Keep the chosen conversations, and destroy the rest"), idAndBody(service.Choose))
	act(s, remove("/imports/{id}", "Destroy a waiting export now"), onID(service.Discard))
}
