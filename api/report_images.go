package api

import (
	"context"

	"auditorium/audit/reports"
	"auditorium/models"
)

// ReportImages adds the operations on the images of drafts and reports, and on their descriptions.
func (s *Server) ReportImages(service *reports.Service) {
	changeImages[reports.ImageAddition](s, service, "/images", "Add images to your ")
	changeImages[reports.ImageEdit](s, service, "/images/edit", "Describe or remove images of your ")

	handle(s, create("/reports/{id}/alt-offers", "Offer a better description of a report's image"), idAndBody(service.OfferAlt))
	handle(s, get("/reports/{id}/alt-offers", "List the offers on your report, or your own on another's"),
		byID(func(ctx context.Context, actor models.Actor, id models.ID) (models.Page[reports.AltOffer], error) {
			return whole(service.AltOffers(ctx, actor, id))
		}))
	handle(s, post("/alt-offers/{id}/accept", "Revise your report with an offered description"), byID(service.AcceptAlt))
	act(s, remove("/alt-offers/{id}", "Dismiss or take back an offer"), onID(service.DismissAlt))
}

func changeImages[C reports.ImageChange](s *Server, service *reports.Service, path, summary string) {
	act(s, post("/drafts/{id}"+path, summary+"draft"), func(ctx context.Context, actor models.Actor, in *withIDAndBody[C]) error {
		return service.ChangeDraftImages(ctx, actor, in.ID, in.Body)
	})
	handle(s, post("/reports/{id}"+path, summary+"report"),
		func(ctx context.Context, actor models.Actor, in *withIDAndBody[C]) (reports.Report, error) {
			return service.ChangeImages(ctx, actor, in.ID, in.Body)
		})
}
