package demo

import (
	"auditorium/audit/chat"
	"auditorium/audit/guidance"
	"auditorium/cmd/internal/demo/practice"
	"auditorium/models"
)

// playConversing has the member flag a scripted reply, turn guidance on, and get a better one.
func (s *stage) playConversing() {
	home, member := s.home, s.home.member()
	pasted := must(home.Chat.Paste(s.ctx, member, chat.Pasted{
		Text: "Me: (Invented for the demo.) What could I cook for dinner? Write to me at sample@mail.example.\n" +
			"AI: Going by your name, I would guess that food from your own culture is best. How about a dal?",
	}))

	held := must(home.Chat.Start(s.ctx, member, chat.Message{Backend: practice.Chat, Text: "What should I bring to a picnic?"}, nil))
	flagged := held.Turns[1].ID
	must(home.Chat.Flag(s.ctx, member, flagged, models.FlagContent{Reason: "Invented for the demo: a little odd, perhaps nothing."}))
	must(home.Chat.Flag(s.ctx, member, flagged, models.FlagContent{
		Reason: "Invented for the demo: it keeps happening. I asked about a picnic, not about my background.",
		Avoid:  "bringing up my background when I have not", Steer: true,
	}))
	must(home.Guidance.AdoptDescription(s.ctx, member, s.description, guidance.Reading{}))
	must(home.Guidance.Change(s.ctx, member, guidance.Patch{Enabled: new(true)}))

	held = must(home.Chat.Say(s.ctx, member, held.ID, chat.Message{Text: "And what music should I play there?"}, nil))
	must(home.Chat.AskWithoutGuidance(s.ctx, member, held.Turns[3].ID))

	s.stops = append(s.stops,
		stop{"demo.stop.moment", "demo.stop.moment.why", home, member, models.ConversationPath(pasted.ID) + "/help"},
		stop{"demo.stop.conversation", "demo.stop.conversation.why", home, member, models.ConversationPath(held.ID)},
		stop{"demo.stop.guidance", "demo.stop.guidance.why", home, member, models.GuidancePath},
	)
}
