// Package communitypages founds the community, presents it, and lets people in.
package communitypages

import (
	"auditorium/governance/members"
	"auditorium/web/page"
)

type handlers struct{ members *members.Service }

// Mount adds the pages.
func Mount(router *page.Router, members *members.Service) {
	h := handlers{members: members}
	router.Form("/set-up/:secret", h.setUpForm, h.setUp)
	router.Form("/join", h.signUpForm, h.signUp)
	router.Form("/join/:secret", h.joinForm, h.join)
	router.Form("/invitations", h.invitations, h.invite)
	router.Post("/invitations/:id/revoke", h.revokeInvitation)
	router.Get("/community", h.community)
	router.Get("/members", h.list)
	router.Get("/members/:id", h.member)
}
