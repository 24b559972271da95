package descriptionpages

import (
	"auditorium/audit/stances"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

func (h handlers) ownStances(r *page.Request) error {
	filter := stances.Filter{Kind: models.StanceKind(r.Query("stance")), Backing: r.Query("backing") == ui.Checked}
	found, err := h.Stances.List(r.Context(), r.Actor, filter, r.Paging())
	if err != nil {
		return err
	}
	backings, err := h.Stances.Backings(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	return r.Render(ownStancesPage(filter, found, backings))
}

func stanceChips(filter stances.Filter) []ui.Link {
	chips := []ui.Link{{Label: "description.list.all", URL: "/me/stances", Current: filter == stances.Filter{}}}
	for _, kind := range models.StanceKinds() {
		chips = append(chips, ui.Link{Label: models.Named("stance.kind", kind).Key, URL: "/me/stances?stance=" + string(kind), Current: filter.Kind == kind})
	}
	return append(chips, ui.Link{Label: "backing.badge", URL: "/me/stances?backing=true", Current: filter.Backing})
}

func (h handlers) adoptAccepted(r *page.Request) error {
	adoption, err := h.Stances.AdoptAccepted(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	if adoption.Adopted == 0 {
		return r.Done(r.Referrer("/me/stances"), "stance.accepted.nothing")
	}
	return r.DoneWith(r.Referrer("/me/stances"), models.Msg("stance.accepted.done").Count(adoption.Adopted))
}

func (h handlers) ownHistory(r *page.Request) error {
	changes, err := h.Stances.History(r.Context(), r.Actor, models.ID(r.Query("description")), r.Paging())
	if err != nil {
		return err
	}
	return r.Render(ownHistoryPage(changes))
}

func (h handlers) forgetHistory(r *page.Request) error {
	if err := h.Stances.Forget(r.Context(), r.Actor); err != nil {
		return err
	}
	return r.Done("/me/stances", "stance.history.forgotten")
}
