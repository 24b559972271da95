package chat

import (
	"cmp"
	"context"
	"slices"

	"auditorium/audit/backends"
	"auditorium/audit/guidance"
	"auditorium/audit/transcripts"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// OnText is given each piece of a reply as it arrives. It may be nil.
type OnText func(piece string) error

// Message is the member's next turn.
type Message struct {
	Text    string `json:"text"`
	Backend string `json:"backend,omitempty" doc:"The name of a back end; by default the conversation's, or else the first."`
}

// Chatters lists the back ends that can hold a conversation.
func (s *Service) Chatters() []backends.Info {
	var chatters []backends.Info
	for _, backend := range s.Backends.All() {
		if backend.Chatter != nil {
			chatters = append(chatters, backend.Info)
		}
	}
	return chatters
}

// Start begins a conversation with a model.
func (s *Service) Start(ctx context.Context, actor models.Actor, message Message, onText OnText) (Conversation, error) {
	return s.converse(ctx, actor, models.Conversation{ID: models.NewID(), MemberID: actor.ID, Origin: models.ConversationHeld}, message, onText)
}

// Say adds a turn to a conversation, and the model's reply. One that was held elsewhere goes on in a copy, which is returned.
func (s *Service) Say(ctx context.Context, actor models.Actor, id models.ID, message Message, onText OnText) (Conversation, error) {
	conversation, err := find(s.DB.Read(ctx), actor, id)
	if err != nil {
		return Conversation{}, err
	}
	return s.converse(ctx, actor, conversation, message, onText)
}

// converse stores a turn only together with its reply, so a failure leaves the member's text with them to send again.
func (s *Service) converse(ctx context.Context, actor models.Actor, c models.Conversation, message Message, onText OnText) (Conversation, error) {
	if err := policies.RequireMember(actor); err != nil {
		return Conversation{}, err
	}
	var problems models.Problems
	said := models.Turn{Role: models.SpeakerUser, Text: problems.Required("text", message.Text, models.MaxTurn)}
	if err := problems.Err(); err != nil {
		return Conversation{}, err
	}
	backend, err := s.Chatter(cmp.Or(message.Backend, c.Backend))
	if err != nil {
		return Conversation{}, err
	}
	tx := s.DB.Read(ctx)
	history, err := turnsOf(tx, c.ID)
	if err != nil {
		return Conversation{}, err
	} else if len(history)+2 > models.MaxTurns {
		return Conversation{}, tooManyTurns("text")
	}
	steering, err := guidance.For(tx, actor, c.ID)
	if err != nil {
		return Conversation{}, err
	}
	earlier := lists.Map(history, spoken)
	notes, _ := splitNotes(c.Context)
	request := backends.ChatRequest{SystemPrompt: instructions(notes, steering), Turns: append(asHistory(history), said)}
	reply, err := s.ask(ctx, actor, backend, request, onText)
	if err != nil && reply.Text == "" {
		return Conversation{}, err
	}
	// A reply that broke off, or that the member stopped, may be just the one that they want to flag.
	return database.Change(database.KeyedBy(context.WithoutCancel(ctx), actor.ID), s.DB, func(tx *database.Tx) (Conversation, error) {
		if c.Backend == "" && !c.CreatedAt.IsZero() {
			if c, err = copyOf(tx, actor, c.ID, history); err != nil {
				return Conversation{}, err
			}
		}
		made := exchange{backend: backend.Info, earlier: earlier, said: []models.Turn{said}, reply: reply, guidance: steering}
		if err := extend(tx, actor, c, made); err != nil {
			return Conversation{}, err
		}
		return s.load(tx, actor, c.ID)
	})
}

// AskWithoutGuidance puts the same turns, with the same settings, to the model that wrote a reply,
// and keeps its answer beside the guided one.
func (s *Service) AskWithoutGuidance(ctx context.Context, actor models.Actor, turnID models.ID, onText OnText) (Conversation, error) {
	tx := s.DB.Read(ctx)
	turn, err := findTurn(tx, actor, turnID)
	if err = cmp.Or(err, policies.RequireMember(actor)); err != nil {
		return Conversation{}, err
	} else if turn.Guidance == "" {
		return Conversation{}, models.Conflict(models.Msg("chat.error.had_no_guidance"))
	}
	conversation, err := s.load(tx, actor, turn.ConversationID)
	if err != nil {
		return Conversation{}, err
	}
	backend, err := s.writerOf(conversation, conversation.Turns[turn.Position])
	if err != nil {
		return Conversation{}, err
	}
	turns, err := turnsOf(tx, conversation.ID)
	if err != nil {
		return Conversation{}, err
	}
	earlier := slices.DeleteFunc(turns, func(t models.ConversationTurn) bool { return t.Position >= turn.Position })
	request := backends.ChatRequest{SystemPrompt: instructions(conversation.Context, ""), Turns: asHistory(earlier), Sampling: backends.SamplingOf(turn.Generation)}
	reply, err := s.ask(ctx, actor, backend, request, onText)
	if err != nil && reply.Text == "" {
		return Conversation{}, err
	}
	return database.Change(database.KeyedBy(context.WithoutCancel(ctx), actor.ID), s.DB, func(tx *database.Tx) (Conversation, error) {
		turn.Unguided = &models.UnguidedReply{Text: reply.Text, Outcome: reply.Outcome, Reasoning: reply.Reasoning, Generation: reply.Generation}
		if err := tx.Model(&turn).Select("unguided").Updates(&turn).Error; err != nil {
			return Conversation{}, err
		}
		return s.load(tx, actor, conversation.ID)
	})
}

// asHistory is what a model is told of earlier turns. A service's notice of refusal is not among its own words.
func asHistory(turns []models.ConversationTurn) []models.Turn {
	return lists.Map(slices.DeleteFunc(slices.Clone(turns), func(t models.ConversationTurn) bool { return t.Generation.Warns(models.WarnServiceRefused) }), spoken)
}

// writerOf finds the back end that wrote a reply, if it still offers the same system.
func (s *Service) writerOf(c Conversation, reply Turn) (backends.Backend, error) {
	for _, backend := range s.Backends.All() {
		wrote := backend.Name == reply.Backend && backend.System == reply.System
		if reply.Backend == "" { // An older record has only the model's name, and the back end of the latest reply.
			latest := c.Turns[len(c.Turns)-1]
			wrote = backend.Model == reply.Model || backend.Name == c.Backend && latest.Model == reply.Model
		}
		if wrote && backend.Chatter != nil {
			return backend, nil
		}
	}
	return backends.Backend{}, models.Conflict(models.Msg("chat.error.model_gone"))
}

// Chatter finds a back end by name, or the first if there is no name.
func (s *Service) Chatter(name string) (backends.Backend, error) {
	all := s.Backends.All()
	i := slices.IndexFunc(all, func(b backends.Backend) bool { return b.Chatter != nil && (name == "" || b.Name == name) })
	switch {
	case i >= 0:
		return all[i], nil
	case name == "":
		return backends.Backend{}, models.Conflict(models.Msg("chat.error.no_backends"))
	}
	return backends.Backend{}, models.Invalid("backend", models.Msg("chat.error.unknown_backend"))
}

// ask is the one way to a model. With an error, the reply holds what had arrived, marked as cut off.
func (s *Service) ask(ctx context.Context, actor models.Actor, backend backends.Backend, request backends.ChatRequest, onText OnText) (backends.Reply, error) {
	err := s.DB.Write(ctx, func(tx *database.Tx) error {
		if isChore(request) {
			return s.Meter.SpendOnChore(tx, actor, backend.Name)
		}
		return s.Meter.Spend(tx, actor, backend.Name, 1)
	})
	if err != nil {
		return backends.Reply{}, err
	}
	reply, err := backend.Chatter.Chat(ctx, request, onText)
	if err != nil {
		reply.Outcome = models.OutcomeCutOff
	}
	return reply, cmp.Or(err, s.Meter.Observe(context.WithoutCancel(ctx), backend.Name, err))
}

// exchange is some turns and the reply that they got.
type exchange struct {
	backend       backends.Info
	earlier, said []models.Turn
	reply         backends.Reply
	guidance      string
}

// extend adds an exchange to a conversation, which it creates if that is new.
// It reads none of the conversation's words, which a gateway's token cannot open.
func extend(tx *database.Tx, actor models.Actor, c models.Conversation, e exchange) error {
	stored, err := database.Count(tx.Model(&models.ConversationTurn{}).Where("conversation_id = ?", c.ID))
	if err != nil {
		return err
	}
	var turns []models.ConversationTurn
	add := func(turn models.ConversationTurn) {
		turn.ID, turn.ConversationID, turn.Position = models.NewID(), c.ID, stored+len(turns)
		turns = append(turns, turn)
	}
	for _, turn := range e.said {
		add(models.ConversationTurn{Role: turn.Role, Text: turn.Text})
	}
	add(models.ConversationTurn{
		Role: models.SpeakerAssistant, Text: e.reply.Text, Model: cmp.Or(e.reply.Model, e.backend.Model), Outcome: e.reply.Outcome, Guidance: e.guidance,
		Backend: e.backend.Name, System: e.backend.System, Generation: e.reply.Generation, Reasoning: e.reply.Reasoning,
	})
	c.Backend, c.System, c.Fingerprint = e.backend.Name, e.backend.System, fingerprint(slices.Concat(e.earlier, lists.Map(turns, spoken)))
	if c.CreatedAt.IsZero() {
		c.Title, c.StartedAt = cmp.Or(transcripts.TitleFrom(e.said[0].Text), e.backend.Label), tx.Now
		err = tx.Create(&c).Error
	} else { // It may have been renamed or deleted while the model spoke.
		err = database.Affected(policies.Conversations(tx, actor).Where("id = ?", c.ID).Select("backend", "system", "fingerprint", "updated_at").Updates(c))
	}
	if err != nil {
		return err
	}
	return database.CreateAll(tx, turns)
}
