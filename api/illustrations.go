package api

import (
	"context"

	"auditorium/audit/illustrations"
	"auditorium/audit/reports"
	"auditorium/models"
)

// Illustrations adds the operations on the images of drafts and reports, and on their descriptions.
func (s *Server) Illustrations(service *illustrations.Service) {
	changeImages[illustrations.Addition](s, service, "/images", "Add images to your ")
	changeImages[illustrations.Edit](s, service, "/images/edit", "Describe or remove images of your ")

	handle(s, create("/reports/{id}/alt-offers", "Offer a better description of a report's image"), idAndBody(service.Offer))
	handle(s, get("/reports/{id}/alt-offers", "List the offers on your report, or your own on another's"),
		byID(func(ctx context.Context, actor models.Actor, id models.ID) (models.Page[illustrations.Offer], error) {
			return whole(service.Offers(ctx, actor, id))
		}))
	handle(s, post("/alt-offers/{id}/accept", "Revise your report with an offered description"), byID(service.Accept))
	act(s, remove("/alt-offers/{id}", "Dismiss or take back an offer"), onID(service.Dismiss))
}

func changeImages[C illustrations.Change](s *Server, service *illustrations.Service, path, summary string) {
	act(s, post("/drafts/{id}"+path, summary+"draft"), func(ctx context.Context, actor models.Actor, in *withIDAndBody[C]) error {
		return service.ChangeDraft(ctx, actor, in.ID, in.Body)
	})
	handle(s, post("/reports/{id}"+path, summary+"report"),
		func(ctx context.Context, actor models.Actor, in *withIDAndBody[C]) (reports.Report, error) {
			return service.ChangeReport(ctx, actor, in.ID, in.Body)
		})
}
