package chatpages

import (
	"auditorium/audit/chat"
	"auditorium/models"
	"auditorium/web/page"
)

func (p Pages) list(r *page.Request) error {
	filter := chat.Filter{Flagged: r.Query("flagged") != "", Words: r.Query("q")}
	conversations, err := p.Chat.List(r.Context(), r.Actor, filter, r.Paging())
	if err != nil {
		return err
	}
	return r.Render(listPage(conversations, filter, p.Chat.Chatters(), r.Query("backend")))
}

func (p Pages) show(r *page.Request) error {
	conversation, err := p.Chat.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(conversationPage(conversation, p.Chat.Chatters()))
}

func (p Pages) start(r *page.Request) error {
	return answer(r, func(onText chat.OnText) (string, error) {
		return lastTurn(p.Chat.Start(r.Context(), r.Actor, submitted(r), onText))
	})
}

func (p Pages) say(r *page.Request) error {
	return answer(r, func(onText chat.OnText) (string, error) {
		return lastTurn(p.Chat.Say(r.Context(), r.Actor, r.ID(), submitted(r), onText))
	})
}

func (p Pages) askWithoutGuidance(r *page.Request) error {
	return answer(r, func(onText chat.OnText) (string, error) {
		conversation, err := p.Chat.AskWithoutGuidance(r.Context(), r.Actor, r.ID(), onText)
		return models.TurnPath(conversation.ID, r.ID()), err
	})
}

func (p Pages) edit(r *page.Request) error {
	conversation, err := p.Chat.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(editPage(conversation))
}

func roleField(turn models.ID) string { return "role-" + string(turn) }
func textField(turn models.ID) string { return "text-" + string(turn) }

func (p Pages) revise(r *page.Request) error {
	patch := chat.Patch{Title: new(r.Form("title")), System: new(r.Form("system"))}
	for _, turn := range page.FormAs[models.ID](r, "turns") {
		patch.Turns = append(patch.Turns, chat.Correction{ID: turn, Role: models.Speaker(r.Form(roleField(turn))), Text: new(r.Form(textField(turn)))})
	}
	if role := r.Form("aside-role"); role != "" {
		patch.SetAside = &chat.AsideCorrection{Text: r.Form("aside-text")}
		if role != stayAside {
			patch.SetAside.Role = models.Speaker(role)
		}
	}
	if _, err := p.Chat.Revise(r.Context(), r.Actor, r.ID(), patch); err != nil {
		return err
	}
	return r.Done(models.ConversationPath(r.ID()), "chat.edit.saved")
}

func (p Pages) delete(r *page.Request) error {
	if err := p.Chat.Delete(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done("/conversations", "chat.deleted")
}
