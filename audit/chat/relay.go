package chat

import (
	"cmp"
	"context"
	"strings"

	"auditorium/audit/backends"
	"auditorium/audit/guidance"
	"auditorium/audit/transcripts"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Relay answers a member's own chat app, with their guidance added to the app's instructions.
// Nothing of the conversation is stored unless they have asked for that.
func (s *Service) Relay(ctx context.Context, actor models.Actor, name string, request backends.ChatRequest, onText OnText) (backends.Reply, error) {
	if err := cmp.Or(policies.RequireMember(actor), checkRelayed(request)); err != nil {
		return backends.Reply{}, err
	}
	backend, err := s.chatter(name)
	if err != nil {
		return backends.Reply{}, err
	}
	tx := s.DB.Read(ctx)
	conversation, unseen, err := recognise(tx, actor, request)
	if err != nil {
		return backends.Reply{}, err
	}
	steering, err := guidance.For(tx, actor, conversation.ID)
	if err != nil {
		return backends.Reply{}, err
	}
	request.SystemPrompt = strings.TrimSpace(request.SystemPrompt + "\n\n" + steering)
	reply, failure := s.ask(ctx, actor, backend, request, onText)
	if failure != nil && reply.Text == "" {
		return reply, failure
	}
	err = s.DB.Write(context.WithoutCancel(ctx), func(tx *database.Tx) error {
		if settings, err := guidance.SettingsOf(tx, actor); err != nil || !settings.KeepGatewayChats {
			return err
		}
		err := extend(tx, actor, conversation, exchange{backend: backend.Info, said: unseen, reply: reply, guidance: steering})
		if models.IsKind(err, models.KindNotFound) {
			return nil // The member deleted it while the model spoke.
		}
		return err
	})
	return reply, cmp.Or(failure, err)
}

// recognise finds the kept conversation that a request continues, since an app sends the whole history each time.
// Failing that it prepares a new one. It also gives the turns that the conversation lacks.
func recognise(tx *database.Tx, actor models.Actor, request backends.ChatRequest) (models.Conversation, []models.Turn, error) {
	last := len(request.Turns) - 1
	kept, err := database.One[models.Conversation](policies.Conversations(tx, actor).
		Where("origin = ? AND fingerprint = ?", models.ConversationRelayed, fingerprint(request.Turns[:last])))
	if !models.IsKind(err, models.KindNotFound) {
		return kept, request.Turns[last:], err
	}
	fresh := models.Conversation{ID: models.NewID(), MemberID: actor.ID, Origin: models.ConversationRelayed}
	if request.SystemPrompt != "" {
		for _, piece := range pieces(request.SystemPrompt, models.MaxText) {
			fresh.Context = append(fresh.Context, models.ContextNote{Kind: string(transcripts.TraceInstructions), Text: piece})
		}
	}
	return fresh, request.Turns, nil
}

func checkRelayed(request backends.ChatRequest) error {
	const field = "messages"
	if n := len(request.Turns); n == 0 || request.Turns[n-1].Role != models.SpeakerUser {
		return models.Invalid(field, models.Msg("chat.error.no_question"))
	} else if n >= models.MaxTurns {
		return tooManyTurns(field)
	}
	var problems models.Problems
	problems.Verbatim(field, request.SystemPrompt, models.MaxTurn)
	for _, turn := range request.Turns {
		problems.Verbatim(field, turn.Text, models.MaxTurn)
	}
	return problems.Err()
}
