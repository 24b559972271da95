package chatpages

import (
	"auditorium/audit/chat"
	"auditorium/models"
	"auditorium/web/page"
)

func flagContent(r *page.Request) models.FlagContent {
	return models.FlagContent{Reason: r.Form("reason"), Avoid: r.Form("avoid"), Steer: r.Checked("steer")}
}

func (p Pages) flag(r *page.Request) error {
	flag, err := p.Chat.Flag(r.Context(), r.Actor, r.ID(), flagContent(r))
	if err != nil {
		return err
	}
	return r.Done(models.TurnPath(flag.Conversation, flag.Turn), "chat.flag.saved")
}

// flagged is a flag with what its page shows around it. All but the flag is zero once its conversation has expired.
type flagged struct {
	chat.Flag
	In   chat.Conversation
	Help chat.Help
}

func (p Pages) showFlag(r *page.Request) (err error) {
	var f flagged
	if f.Flag, err = p.Chat.GetFlag(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	if f.Conversation != "" {
		if f.In, err = p.Chat.Get(r.Context(), r.Actor, f.Conversation); err != nil {
			return err
		}
		if f.Help, err = p.Chat.Help(r.Context(), r.Actor, f.Conversation); err != nil {
			return err
		}
	}
	return r.Render(flagPage(f))
}

func (p Pages) reviseFlag(r *page.Request) error {
	if _, err := p.Chat.ReviseFlag(r.Context(), r.Actor, r.ID(), flagContent(r)); err != nil {
		return err
	}
	return r.Done(models.FlagPath(r.ID()), "chat.flag.saved")
}

func (p Pages) unflag(r *page.Request) error {
	flag, err := p.Chat.Unflag(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	if flag.Conversation == "" {
		return r.Done(models.GuidancePath, "chat.flag.removed")
	}
	return r.Done(models.TurnPath(flag.Conversation, flag.Turn), "chat.flag.removed")
}

func (p Pages) timeline(r *page.Request) error {
	events, err := p.Chat.Timeline(r.Context(), r.Actor, r.Paging())
	if err != nil {
		return err
	}
	return r.Render(timelinePage(events))
}
