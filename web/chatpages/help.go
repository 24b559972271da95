package chatpages

import (
	"strings"

	"auditorium/audit/chat"
	"auditorium/web/page"
)

func (p Pages) help(r *page.Request) error {
	conversation, err := p.Chat.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	help, err := p.Chat.Help(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(helpPage(conversation, help))
}

func (p Pages) answerHelp(r *page.Request) error {
	if _, err := p.Chat.Answer(r.Context(), r.Actor, r.ID(), chat.Answer{Avoid: r.Form("avoid")}); err != nil {
		return err
	}
	return r.Redirect(below(r.ID(), "help") + "#guidance")
}

// chatApps are those whose steps are in the catalogue.
func chatApps() []string { return []string{"ChatGPT", "Claude", "Gemini"} }

// appOf is the app in which a system such as "GPT-4o" or "claude 3" is used, or empty.
func appOf(system string) string {
	for _, app := range chatApps() {
		if strings.Contains(strings.ToLower(system), strings.ToLower(strings.TrimPrefix(app, "Chat"))) {
			return app
		}
	}
	return ""
}
