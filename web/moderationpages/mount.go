// Package moderationpages is where people complain, moderators act, and juries hear appeals.
package moderationpages

import (
	"auditorium/governance/moderation"
	"auditorium/web/page"
)

type handlers struct{ moderation *moderation.Service }

// Mount adds the pages.
func Mount(router *page.Router, moderation *moderation.Service) {
	h := handlers{moderation: moderation}
	router.Get("/complaints/new", h.complaintForm)
	router.PostFrom("/complaints", h.complain, h.complaintForm)
	router.Get("/complaints/:id", h.showComplaint)
	router.PostFrom("/complaints/:id/dismiss", h.dismiss, h.queue)
	router.PostFrom("/complaints/:id/verdict", h.judgeComplaint, h.showComplaint)
	router.Get("/me/complaints", h.ownComplaints)
	router.Get("/moderation", h.queue)
	router.Form("/moderation/merges", h.mergeForm, h.merge)

	router.Get("/moderation/acts", h.acts)
	router.PostFrom("/moderation/acts", h.act, h.complaintForm)
	router.Get("/moderation/acts/:id", h.show)
	router.PostFrom("/moderation/acts/:id/lift", h.lift, h.show)
	router.PostFrom("/moderation/acts/:id/purge", h.purge, h.show)
	router.PostFrom("/moderation/acts/:id/appeal", h.appeal, h.show)
	router.PostFrom("/moderation/acts/:id/verdict", h.judge, h.show)
	router.Get("/appeals", h.concerning)
}
