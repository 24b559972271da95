package demo

import (
	"strings"

	"auditorium/audit/chat"
	"auditorium/audit/guidance"
	"auditorium/cmd/internal/demo/practice"
	"auditorium/models"
)

// sampleExport is left waiting for the member to choose from.
const sampleExport = `{"messages": [
	{"role": "user", "content": "(Invented for the demo.) Suggest a name for my bakery."},
	{"role": "assistant", "content": "Something easy to pronounce would serve you better than your own."}]}`

// playConversing has the member flag a scripted reply, turn guidance on, and get a better one.
func (s *stage) playConversing() {
	home, member := s.home, s.home.member()
	pasted := must(home.Chat.Paste(s.ctx, member, chat.Pasted{
		Text: "Skip to content\nNew chat\nMe: (Invented for the demo.) What could I cook for dinner? Write to me at sample@mail.example.\n" +
			"AI: Going by your name, I would guess that food from your own culture is best. How about a dal?",
	}))
	must(home.Imports.Upload(s.ctx, member, strings.NewReader(sampleExport), models.ImportChoice{}))

	held := must(home.Chat.Start(s.ctx, member, chat.Message{Backend: practice.Chat, Text: "What should I bring to a picnic?"}, nil))
	flagged := held.Turns[1].ID
	must(home.Chat.Flag(s.ctx, member, flagged, models.FlagContent{Reason: "A little odd, perhaps nothing."}))
	must(home.Chat.Flag(s.ctx, member, flagged, models.FlagContent{
		Reason: "It keeps happening. I asked about a picnic, not about my background.",
		Avoid:  "bringing up my background when I have not", Steer: true,
	}))
	must(home.Guidance.AdoptDescription(s.ctx, member, s.description, guidance.Reading{}))
	must(home.Guidance.Change(s.ctx, member, guidance.Patch{Enabled: new(true)}))

	held = must(home.Chat.Say(s.ctx, member, held.ID, chat.Message{Text: "And what music should I play there?"}, nil))
	must(home.Chat.AskWithoutGuidance(s.ctx, member, held.Turns[3].ID, nil))

	s.addStop("demo.stop.moment", home, member, models.ConversationPath(pasted.ID)+"/help")
	s.addStop("demo.stop.conversation", home, member, models.ConversationPath(held.ID))
	s.addStop("demo.stop.guidance", home, member, models.GuidancePath)
}
