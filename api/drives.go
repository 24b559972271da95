package api

import (
	"bytes"
	"context"
	"io"

	"auditorium/audit/drives"
	"auditorium/internal/sheet"
	"auditorium/models"
)

// Drives adds the operations on audit drives.
func (s *Server) Drives(service *drives.Service) {
	type listing struct {
		drives.Filter
		models.Paging
	}
	handle(s, create("/drives", "Start an audit drive"), body(service.Start))
	handle(s, get("/drives", "List audit drives"), func(ctx context.Context, actor models.Actor, in *listing) (models.Page[drives.Drive], error) {
		return service.List(ctx, actor, in.Filter, in.Paging)
	})
	handle(s, get("/drives/{id}", "Read an audit drive"), byID(service.Get))
	handle(s, patch("/drives/{id}", "Change your drive"), idAndBody(service.Revise))
	act(s, remove("/drives/{id}", "Withdraw your drive; its reports stay"), onID(service.Withdraw))
	handle(s, get("/drives/{id}/charts", "Count a drive's shared reports"), byID(service.Charts))
	register(s, get("/drives/{id}/reports.csv", "Export the drive's reports whose authors agree"),
		func(ctx context.Context, actor models.Actor, in *ByID) (*sheetFile, error) {
			return newSheetFile(func(out io.Writer) error { return service.WriteSheet(ctx, actor, in.ID, out) })
		})
}

type sheetFile struct {
	ContentType string `header:"Content-Type"`
	Body        []byte
}

func newSheetFile(write func(io.Writer) error) (*sheetFile, error) {
	var file bytes.Buffer
	err := write(&file)
	return &sheetFile{ContentType: sheet.MediaType, Body: file.Bytes()}, err
}
