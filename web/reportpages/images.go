package reportpages

import (
	"auditorium/audit/chat"
	"auditorium/audit/images"
	"auditorium/audit/reports"
	"auditorium/web/page"
)

type imageHandlers struct {
	images  *images.Service
	reports *reports.Service
	chat    *chat.Service
}

// MountImages adds the pages.
func MountImages(router *page.Router, files *images.Service, evidence *reports.Service, conversations *chat.Service) {
	h := imageHandlers{images: files, reports: evidence, chat: conversations}
	router.Get("/media/:id", h.file(images.Full))
	router.Get("/media/:id/thumbnail", h.file(images.Thumbnail))
	router.Form("/media/:id/black-out", h.chooseRegion, h.blackOut)

	router.Get("/reports/drafts/:id/images", h.ofDraft)
	router.Upload("/reports/drafts/:id/images", MaxUpload, h.addToDraft, h.ofDraft)
	router.PostFrom("/reports/drafts/:id/images/edit", h.editDraft, h.ofDraft)

	router.Get("/reports/:id/images", h.ofReport)
	router.Upload("/reports/:id/images", MaxUpload, h.addToReport, h.ofReport)
	router.Form("/reports/:id/images/new", h.showStaged, h.addStaged)
	router.PostFrom("/reports/:id/images/edit", h.editReport, h.ofReport)
	router.PostFrom("/reports/:id/alt-offers", h.offer, h.ofReport)
	router.Post("/alt-offers/:id/accept", h.accept)
	router.Post("/alt-offers/:id/delete", h.dismiss)
}
