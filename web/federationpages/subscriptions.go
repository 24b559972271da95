package federationpages

import (
	"net/http"

	"auditorium/models"
	"auditorium/web/page"
)

func (h handlers) subscriptions(r *page.Request) error {
	list, err := h.Subscriptions.Subscriptions(r.Context(), r.Actor, r.Paging())
	if err != nil {
		return err
	}
	suggested, err := h.Suggestions.List(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	return r.Render(subscriptionsPage(list, suggested, h.Subscriptions.MaySubscribe(r.Context(), r.Actor)))
}

func (h handlers) subscribe(r *page.Request) error {
	subscription, err := h.Subscriptions.Subscribe(r.Context(), r.Actor, r.Form("actor"))
	if err != nil {
		return err
	}
	return r.Done(models.SubscriptionsPath, "subscription.made", "name", subscription.Name)
}

func (h handlers) allowImages(r *page.Request) error {
	on := r.Checked("images")
	if err := h.ImageCopier.Allow(r.Context(), r.Actor, r.ID(), on); err != nil {
		return err
	}
	if on {
		return r.Done(models.SubscriptionsPath, "subscription.images.now_on")
	}
	return r.Done(models.SubscriptionsPath, "subscription.images.now_off")
}

func (h handlers) picture(thumbnail bool) page.Handler {
	return func(r *page.Request) error {
		file, mediaType, err := h.ImageCopier.Open(r.Context(), r.ID(), thumbnail)
		if err != nil {
			return err
		}
		defer file.Close()
		r.Echo().Response().Header().Set("Cache-Control", "no-cache")
		return r.Echo().Stream(http.StatusOK, string(mediaType), file)
	}
}

func (h handlers) followers(r *page.Request) error {
	waiting, err := h.Subscriptions.Followers(r.Context(), r.Actor, models.FollowPending, models.Paging{Limit: models.MaxPageSize})
	if err != nil {
		return err
	}
	active, err := h.Subscriptions.Followers(r.Context(), r.Actor, models.FollowActive, r.Paging())
	if err != nil {
		return err
	}
	border, err := h.Border(r.Context())
	if err != nil {
		return err
	}
	return r.Render(followersPage(border, waiting.Items, active))
}
