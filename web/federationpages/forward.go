package federationpages

import (
	"auditorium/federation/complaints"
	"auditorium/models"
	"auditorium/web/page"
)

// mountForwarding adds the form for complaining to another server about something of one kind.
func (h handlers) mountForwarding(router *page.Router, kind models.TargetKind, list string) {
	target := func(r *page.Request) models.TargetRef { return models.TargetRef{TargetKind: kind, TargetID: r.ID()} }
	show := func(r *page.Request) error {
		server, err := h.Complaints.Server(r.Context(), r.Actor, target(r))
		if err != nil {
			return err
		}
		return r.Render(forwardPage(action(list, r.ID(), "forward"), server))
	}
	router.Form(action(list, ":id", "forward"), show, func(r *page.Request) error {
		if err := h.Complaints.Forward(r.Context(), r.Actor, target(r), complaints.Draft{Reason: r.Form("reason")}); err != nil {
			return err
		}
		return r.Done(models.PeersPath, "forward.done")
	})
}
