package accountpages

import (
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/web/page"
)

// inbox counts what it shows as seen, so that nobody has a second list to tidy.
func (h handlers) inbox(r *page.Request) error {
	notifications, err := h.notifications.List(r.Context(), r.Actor, r.Paging())
	if err != nil {
		return err
	}
	settings, err := h.notifications.Settings(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	var shown []models.ID
	for _, notification := range notifications.Items {
		if !notification.Seen {
			shown = append(shown, notification.ID)
		}
	}
	if len(shown) > 0 {
		if err := h.notifications.MarkSeen(r.Context(), r.Actor, shown...); err != nil {
			return err
		}
	}
	return r.Render(inboxPage(notifications, settings))
}

func (h handlers) chooseTopics(r *page.Request) error {
	if _, err := h.notifications.Choose(r.Context(), r.Actor, notify.Settings{Topics: page.FormAs[models.NoticeTopic](r, "topics")}); err != nil {
		return err
	}
	return r.Done("/notifications", "notifications.saved")
}

func (h handlers) markSeen(r *page.Request) error {
	if err := h.notifications.MarkSeen(r.Context(), r.Actor); err != nil {
		return err
	}
	return r.Redirect(r.Referrer("/"))
}
