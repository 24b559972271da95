package chatpages

import (
	"auditorium/audit/chat"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/reportpages"
	"auditorium/web/ui"
)

func (Pages) composeMoment(r *page.Request) error { return r.Render(momentPage("", nil)) }

// saveMoment saves nothing if a file is refused. The form comes back with the text and the screenshots that were good.
func (p Pages) saveMoment(r *page.Request) error {
	var (
		uploaded     []models.ID
		conversation chat.Conversation
	)
	err := reportpages.Receive(r, p.Chat.Images, func(ids []models.ID) error { uploaded = ids; return nil })
	screenshots := append(page.FormAs[models.ID](r, "images"), uploaded...)
	if err == nil {
		conversation, err = p.Chat.Paste(r.Context(), r.Actor, chat.Pasted{Text: r.Form("text"), Images: screenshots})
	}
	switch {
	case err != nil:
		return r.Retry(err, func(r *page.Request) error { return r.Render(momentPage("", screenshots)) })
	case conversation.HoldsOnlyLink():
		return r.Redirect(below(conversation.ID, "help"))
	}
	return r.Done(below(conversation.ID, "help"), "chat.moment.saved")
}

// screenshotField takes images by the picker. Its script adds pasting and dropping.
func screenshotField() ui.Field {
	field := reportpages.FileField()
	field.Label, field.Hint = "moment.screenshots", "moment.screenshots.hint"
	return field
}
