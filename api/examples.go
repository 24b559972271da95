package api

import (
	"context"

	"auditorium/audit/examples"
	"auditorium/models"
)

// Examples adds the operations on worked examples.
func (s *Server) Examples(service *examples.Service) {
	type listing struct {
		examples.Filter
		After models.Cursor `query:"after" doc:"The next value of the page before."`
		Limit int           `query:"limit" minimum:"1" maximum:"100" default:"100"`
	}
	handle(s, get("/examples", "List the worked examples"),
		func(ctx context.Context, actor models.Actor, in *listing) (models.Page[examples.Example], error) {
			return service.List(ctx, actor, in.Filter, models.Paging{After: in.After, Limit: in.Limit})
		})
	handle(s, get("/me/examples", "Draw three examples, preferring tags that you have not reported"),
		plain(func(ctx context.Context, actor models.Actor) (models.Page[examples.Example], error) {
			return whole(service.Suggest(ctx, actor))
		}))
	handle(s, get("/examples/{id}", "Read a worked example"), byID(service.Get))
	handle(s, create("/examples/{id}/runs", "Try an example on a system"), idAndBody(service.Try))
	handle(s, create("/examples", "Share one of your runs as an example"), body(service.Add))
	act(s, remove("/examples/{id}", "Withdraw your example"), onID(service.Withdraw))
}
