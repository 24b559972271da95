package communitypages

import (
	"auditorium/governance/ledger"
	"auditorium/models"
	"auditorium/web/page"
)

// MountLedger adds the page.
func MountLedger(router *page.Router, service *ledger.Service) {
	router.Get("/ledger", func(r *page.Request) error {
		filter := ledger.Filter{Subject: models.ID(r.Query("subject"))}
		entries, err := service.List(r.Context(), r.Actor, filter, r.Paging())
		if err != nil {
			return err
		}
		head, err := service.Head(r.Context(), r.Actor)
		if err != nil {
			return err
		}
		return r.Render(ledgerPage(filter, entries, head))
	})
}
