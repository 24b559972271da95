package api

import (
	"context"
	"io"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"auditorium/audit/reports"
	"auditorium/audit/sheets"
	"auditorium/models"
)

// importPatience lets a script's import of a few hundred rows end before it is answered.
const importPatience = 20 * time.Second

// Sheets adds the operations on spreadsheets of reports, and on the links that hand such a report to its real author.
func (s *Server) Sheets(service *sheets.Service) {
	type reading struct {
		ByID
		HeadingRow int `query:"heading_row" doc:"Take a waiting file's headings from this row."`
	}
	type offer struct {
		Secret string `path:"secret"`
	}
	type claim struct {
		Secret string `path:"secret"`
		Body   sheets.Claiming
	}
	handle(s, create("/sheets", "Upload a spreadsheet of reports. The body is CSV, XLSX, or a zip of one with its images"),
		func(ctx context.Context, actor models.Actor, in *upload) (sheets.Sheet, error) {
			return service.Upload(ctx, actor, func(yield func(io.Reader, error) bool) { yield(in.file, nil) })
		})
	s.huma.OpenAPI().Paths["/sheets"].Post.RequestBody = &huma.RequestBody{
		Required: true,
		Content:  map[string]*huma.MediaType{"application/octet-stream": {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}},
	}
	handle(s, get("/sheets", "List the spreadsheets that you imported"), paged(service.List))
	handle(s, get("/sheets/{id}", "See how far your spreadsheet has come"), func(ctx context.Context, actor models.Actor, in *reading) (sheets.Sheet, error) {
		return service.Get(ctx, actor, in.ID, in.HeadingRow)
	})
	handle(s, post("/sheets/{id}/preview", "See what importing would do"), idAndBody(service.Preview))
	handle(s, post("/sheets/{id}/import", "Import the good rows. After 20 seconds it answers, and goes on in the background"),
		func(ctx context.Context, actor models.Actor, in *withIDAndBody[sheets.Match]) (sheets.Sheet, error) {
			begun, err := service.Import(ctx, actor, in.ID, in.Body)
			if err != nil {
				return begun, err
			}
			return service.Await(ctx, actor, begun, importPatience)
		})
	act(s, remove("/sheets/{id}", "Delete a waiting file, or undo an import. Claimed reports stay"), onID(service.Undo))

	handle(s, create("/reports/{id}/claim-link", "Make the link that hands a recorded report to its real author"), byID(service.NewClaimLink))
	handle(s, get("/claims/{secret}", "Read the report that a claim link offers"), func(ctx context.Context, actor models.Actor, in *offer) (sheets.Offer, error) {
		return service.Offer(ctx, actor, in.Secret)
	})
	handle(s, post("/claims/{secret}", "Make the offered report your own"), func(ctx context.Context, actor models.Actor, in *claim) (reports.Report, error) {
		return service.Claim(ctx, actor, in.Secret, in.Body)
	})
}
