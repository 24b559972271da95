package chatpages

import (
	"auditorium/audit/guidance"
	"auditorium/models"
	"auditorium/web/page"
)

type guidanceHandlers struct{ guidance *guidance.Service }

// MountGuidance adds the page and its actions.
func MountGuidance(router *page.Router, service *guidance.Service) {
	h := guidanceHandlers{service}
	router.Form(models.GuidancePath, h.show, h.change)
	router.Post(models.GuidancePath+"/lines/:id", h.switchLine)
	router.Post(models.GuidancePath+"/accepted", h.adoptAccepted)
	router.Post(models.GuidancePath+"/descriptions/:id", h.adoptDescription)
	router.PostFrom(models.GuidancePath+"/findings/:id", h.adoptFinding, h.show)
	router.Post(models.GuidancePath+"/findings/:id/delete", h.dropFinding)
}

func (h guidanceHandlers) show(r *page.Request) error {
	g, err := h.guidance.Get(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	return r.Render(guidancePage(g, r.AbsoluteURL(models.GatewayPath)))
}

func (h guidanceHandlers) change(r *page.Request) error {
	given := func(name string) *bool {
		if r.Form(name) == "" {
			return nil
		}
		return new(r.Checked(name))
	}
	patch := guidance.Patch{Enabled: given("enabled"), KeepGatewayChats: given("keep_gateway_chats")}
	g, err := h.guidance.Change(r.Context(), r.Actor, patch)
	switch {
	case err != nil:
		return err
	case patch.Enabled == nil:
		return r.Redirect(models.GuidancePath + "#gateway")
	case g.Enabled:
		return r.Done(r.Referrer(models.GuidancePath), "guidance.turned_on")
	}
	return r.Done(r.Referrer(models.GuidancePath), "guidance.turned_off")
}

func lineAnchor(id models.ID) string { return "line-" + string(id) }

func (h guidanceHandlers) switchLine(r *page.Request) error {
	if _, err := h.guidance.SwitchLine(r.Context(), r.Actor, r.ID(), guidance.Switch{On: r.Checked("on")}); err != nil {
		return err
	}
	return r.Redirect(models.GuidancePath + "#" + lineAnchor(r.ID()))
}

func (h guidanceHandlers) adoptAccepted(r *page.Request) error {
	if _, err := h.guidance.AdoptAccepted(r.Context(), r.Actor); err != nil {
		return err
	}
	return r.Done(models.GuidancePath, "guidance.accepted.done")
}

func (h guidanceHandlers) adoptDescription(r *page.Request) error {
	version, err := r.Int("version")
	if err != nil {
		return err
	}
	g, err := h.guidance.AdoptDescription(r.Context(), r.Actor, r.ID(), guidance.Reading{Version: version})
	if err != nil {
		return err
	}
	return r.Done(r.Referrer(models.GuidancePath), adopted(g))
}

func (h guidanceHandlers) adoptFinding(r *page.Request) error {
	g, err := h.guidance.AdoptFinding(r.Context(), r.Actor, r.ID(), guidance.Agreement{Text: r.Form("text")})
	if err != nil {
		return err
	}
	return r.Done(models.GuidancePath, adopted(g))
}

func adopted(g guidance.Guidance) models.Key {
	if g.Enabled {
		return "guidance.adopted"
	}
	return "guidance.adopted_while_off"
}

func (h guidanceHandlers) dropFinding(r *page.Request) error {
	if _, err := h.guidance.DropFinding(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done(models.GuidancePath, "guidance.dropped")
}
