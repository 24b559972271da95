package api

import (
	"context"

	"auditorium/audit/alttext"
	"auditorium/models"
)

// AltText adds the operations on offered descriptions of images.
func (s *Server) AltText(service *alttext.Service) {
	handle(s, create("/reports/{id}/alt-offers", "Offer a better description of a report's image"), idAndBody(service.Offer))
	handle(s, get("/reports/{id}/alt-offers", "List the offers on your report, or your own on another's"),
		byID(func(ctx context.Context, actor models.Actor, id models.ID) (models.Page[alttext.Offer], error) {
			return whole(service.Offers(ctx, actor, id))
		}))
	handle(s, post("/alt-offers/{id}/accept", "Revise your report with an offered description"), byID(service.Accept))
	act(s, remove("/alt-offers/{id}", "Dismiss or take back an offer"), onID(service.Dismiss))
}
