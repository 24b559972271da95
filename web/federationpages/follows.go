package federationpages

import (
	"auditorium/models"
	"auditorium/web/page"
)

func (h handlers) subscriptions(r *page.Request) error {
	list, err := h.Follows.Subscriptions(r.Context(), r.Actor, r.Paging())
	if err != nil {
		return err
	}
	return r.Render(subscriptionsPage(list, h.Follows.MaySubscribe(r.Context(), r.Actor)))
}

func (h handlers) subscribe(r *page.Request) error {
	subscription, err := h.Follows.Subscribe(r.Context(), r.Actor, r.Form("actor"))
	if err != nil {
		return err
	}
	return r.Done(models.SubscriptionsPath, "subscription.made", "name", subscription.Name)
}

func (h handlers) followers(r *page.Request) error {
	waiting, err := h.Follows.Followers(r.Context(), r.Actor, models.FollowPending, models.Paging{Limit: models.MaxPageSize})
	if err != nil {
		return err
	}
	active, err := h.Follows.Followers(r.Context(), r.Actor, models.FollowActive, r.Paging())
	if err != nil {
		return err
	}
	border, err := h.Border(r.Context())
	if err != nil {
		return err
	}
	return r.Render(followersPage(border, waiting.Items, active))
}
