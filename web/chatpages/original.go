package chatpages

import (
	"auditorium/audit/chat"
	"auditorium/models"
	"auditorium/web/page"
)

func (p Pages) showOriginal(r *page.Request) error {
	conversation, err := p.Chat.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	original, err := p.Chat.Original(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(originalPage(conversation, original))
}

func (p Pages) reread(r *page.Request) error {
	reading := chat.Reading{User: r.Form("user"), Assistant: r.Form("assistant"), Whole: r.Form("whole") != ""}
	if _, err := p.Chat.Reread(r.Context(), r.Actor, r.ID(), reading); err != nil {
		return err
	}
	return r.Done(models.ConversationPath(r.ID()), "paste.reread.done")
}

func (p Pages) deleteOriginal(r *page.Request) error {
	if err := p.Chat.DeleteOriginal(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done(models.ConversationPath(r.ID()), "paste.deleted")
}
