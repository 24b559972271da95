// Package imagepages serves images, and the pages on which they are added, blacked out and described.
package imagepages

import (
	"auditorium/audit/illustrations"
	"auditorium/audit/images"
	"auditorium/web/page"
)

type handlers struct {
	images        *images.Service
	illustrations *illustrations.Service
}

// Mount adds the pages.
func Mount(router *page.Router, files *images.Service, evidence *illustrations.Service) {
	h := handlers{images: files, illustrations: evidence}
	router.Get("/media/:id", h.file(images.Full))
	router.Get("/media/:id/thumbnail", h.file(images.Thumbnail))
	router.Form("/media/:id/black-out", h.chooseRegion, h.blackOut)

	router.Get("/reports/drafts/:id/images", h.ofDraft)
	router.Upload("/reports/drafts/:id/images", MaxUpload, h.add(h.changeDraft), h.ofDraft)
	router.PostFrom("/reports/drafts/:id/images/edit", h.editDraft, h.ofDraft)

	router.Get("/reports/:id/images", h.ofReport)
	router.Upload("/reports/:id/images", MaxUpload, h.add(h.changeReport), h.ofReport)
	router.PostFrom("/reports/:id/images/edit", h.editReport, h.ofReport)
	router.PostFrom("/reports/:id/alt-offers", h.offer, h.ofReport)
	router.Post("/alt-offers/:id/accept", h.accept)
	router.Post("/alt-offers/:id/delete", h.dismiss)
}
