// Package descriptionpages shows descriptions with their dissent beside them, and takes members' answers to them.
package descriptionpages

import (
	"github.com/a-h/templ"

	"auditorium/audit/descriptions"
	"auditorium/audit/reports"
	"auditorium/audit/stances"
	"auditorium/audit/translations"
	"auditorium/governance/dissent"
	"auditorium/governance/proposals"
	"auditorium/governance/standing"
	"auditorium/models"
	"auditorium/web/page"
)

// Services is what the pages read and change.
type Services struct {
	Descriptions *descriptions.Service
	Stances      *stances.Service
	Dissent      *dissent.Service
	Translations *translations.Service
	Standing     *standing.Service
	Reports      *reports.Service
	Proposals    *proposals.Service
	// Provenance says which community a description was taken up from. Its component is nil for one written here.
	Provenance func(*page.Request, models.ID) (templ.Component, error)
	// Studies draws how often its harm happens. It reads nothing unless it is told that there are some.
	Studies func(r *page.Request, description models.ID, some bool) (templ.Component, error)
}

type handlers struct{ Services }

// Mount adds the pages.
func Mount(router *page.Router, services Services) {
	h := handlers{services}
	router.Get("/descriptions", page.SignedIn(h.list))
	router.Form("/descriptions/new", h.compose, h.write)
	router.Get("/descriptions/link", page.SignedIn(h.chooseLink))
	router.Get("/descriptions/:id", h.show)
	router.Form("/descriptions/:id/edit", h.edit, h.revise)
	router.Get("/descriptions/:id/versions", h.versions)
	router.Post("/descriptions/:id/uncredit", h.uncredit)
	router.Post("/descriptions/:id/withdraw", h.withdraw)
	router.Form("/descriptions/:id/reports", h.showReports, h.link)
	router.Post("/descriptions/:id/reports/:report/unlink", h.unlink)
	router.Form("/descriptions/:id/confirmation", h.preview, h.confirm)
	router.PostFrom("/descriptions/:id/review", h.review, h.show)

	router.Get("/descriptions/:id/differently", h.door)
	router.PostFrom("/descriptions/:id/stance", h.takeStance, h.showOrigin)
	router.Post("/descriptions/:id/stance/withdraw", h.clearStance)
	router.Get("/descriptions/:id/variants", h.variants)
	router.Post("/variants/:id/withdraw", h.withdrawVariant)

	router.PostFrom("/descriptions/:id/dissents", h.writeDissent, h.showOrigin)
	router.Form("/dissents/:id", h.showDissent, h.reviseDissent)
	router.Post("/dissents/:id/share", h.shareDissent)
	router.Post("/dissents/:id/withdraw", h.withdrawDissent)
	router.PostFrom("/dissents/:id/variant", h.offerDissent, h.showDissent)
	router.PostFrom("/dissents/:id/proposal", h.challenge, h.showDissent)

	router.Form("/descriptions/:id/translations", h.translate, h.offerTranslation)
	router.Get(models.TranslationPath(":id"), h.showTranslation)
	router.Post("/translations/:id/withdraw", h.withdrawTranslation)

	router.Get("/me/stances", h.ownStances)
	router.Post("/me/stances/accepted", h.adoptAccepted)
	router.Get("/me/stances/history", h.ownHistory)
	router.Post("/me/stances/history/forget", h.forgetHistory)
}
