// Package reportpages is the forum: the list of reports, the form, and each report's page with its discussion.
package reportpages

import (
	"github.com/a-h/templ"

	"auditorium/audit/descriptions"
	"auditorium/audit/discussion"
	"auditorium/audit/drives"
	"auditorium/audit/reports"
	"auditorium/models"
	"auditorium/web/page"
)

// Services is what the pages read and change.
type Services struct {
	Reports      *reports.Service
	Discussion   *discussion.Service
	Descriptions *descriptions.Service
	Drives       *drives.Service
	// Withdrawals tells a report's author which servers were told that it left a finding.
	Withdrawals func(*page.Request, models.ID) (templ.Component, error)
}

type handlers struct{ Services }

// Mount adds the pages.
func Mount(router *page.Router, services Services) {
	h := handlers{services}
	router.Get("/reports", h.list)
	router.Form("/reports/muted", h.mutes, h.setMutes)

	router.Form("/reports/new", h.compose, h.file)
	router.Get("/reports/drafts", h.drafts)
	router.Post("/reports/drafts", h.autosave)
	router.Get("/reports/drafts/:id/similar", h.similar)
	router.Post("/reports/drafts/:id/discard", h.discardDraft)

	router.Get("/reports/:id", h.show)
	router.Form("/reports/:id/edit", h.edit, h.revise)
	router.Get("/reports/:id/revisions", h.revisions)
	router.PostFrom("/reports/:id/consent", h.consent, h.show)
	router.Post("/reports/:id/withdraw", h.withdraw)
	router.PostFrom("/reports/:id/follow-ups", h.postscript, h.show)
	router.Post("/follow-ups/:id/withdraw", h.withdrawPostscript)

	router.PostFrom("/reports/:id/comments", h.comment, h.show)
	router.Form("/comments/:id/edit", h.editComment, h.reviseComment)
	router.Post("/comments/:id/withdraw", h.withdrawComment)
	router.Get("/me/comments", h.ownComments)

	router.Get("/verify", h.queue)
	router.PostFrom("/reports/:id/verification", h.verify, h.verifyAgain)
	router.Post("/reports/:id/verification/withdraw", h.withdrawVerification)
}
