package api

import (
	"context"
	"io"

	"auditorium/audit/work"
	"auditorium/models"
)

// Work adds a member's record of their own work.
func (s *Server) Work(service *work.Service) {
	handle(s, get("/me/work", "Read your record of work"), func(ctx context.Context, actor models.Actor, in *work.Period) (work.Record, error) {
		return service.Record(ctx, actor, *in)
	})
	register(s, get("/me/work/statement.csv", "Export your record of work as a statement"),
		func(ctx context.Context, actor models.Actor, in *work.Period) (*sheetFile, error) {
			return newSheetFile(func(out io.Writer) error { return service.WriteStatement(ctx, actor, *in, out) })
		})
}
