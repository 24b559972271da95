package chat

import (
	"cmp"
	"context"
	"slices"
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
func (s *Service) Relay(ctx context.Context, actor models.Actor, backend backends.Backend, request backends.ChatRequest, onText OnText) (backends.Reply, error) {
	if err := cmp.Or(policies.RequireMember(actor), checkRelayed(backend, request)); err != nil {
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
	// A reply that calls a tool is unfinished: the app sends it back with the result.
	if failure != nil && reply.Text == "" || len(reply.ToolCalls) > 0 || isChore(request) {
		return reply, failure
	}
	err = s.DB.Write(database.KeyedBy(context.WithoutCancel(ctx), actor.ID), func(tx *database.Tx) error {
		if settings, err := guidance.SettingsOf(tx, actor); err != nil || !settings.KeepGatewayChats {
			return err
		}
		earlier := request.Turns[:len(request.Turns)-len(unseen)]
		err := extend(tx, actor, conversation, exchange{backend: backend.Info, earlier: earlier, said: unseen, reply: reply, guidance: steering})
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
	last := lastQuestion(request.Turns)
	kept, err := database.One[models.Conversation](policies.Conversations(tx, actor).Select("id", "created_at").
		Where("origin = ?", models.ConversationRelayed).Where(printed(tx, fingerprint(request.Turns[:last]))))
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

// isChore knows the requests that Open WebUI makes by itself, for a chat's title, tags and follow-up questions.
func isChore(request backends.ChatRequest) bool {
	if !request.FromApp || len(request.Turns) != 1 {
		return false
	}
	text := strings.TrimSpace(request.Turns[0].Text)
	return strings.HasPrefix(text, "### Task:") && strings.Contains(text, "<chat_history>")
}

// lastQuestion is the position of the user's last turn, or -1.
func lastQuestion(turns []models.Turn) int {
	for i, turn := range slices.Backward(turns) {
		if turn.Role == models.SpeakerUser {
			return i
		}
	}
	return -1
}

func checkRelayed(backend backends.Backend, request backends.ChatRequest) error {
	const field = "messages"
	tools, question := request.WithTools, lastQuestion(request.Turns)
	afterTool := len(tools) > 0 && tools[len(tools)-1].Role == backends.RoleTool
	switch {
	case question < 0 || question < len(request.Turns)-1 && !afterTool:
		return models.Invalid(field, models.Msg("chat.error.no_question"))
	case max(len(request.Turns), len(tools)) >= models.MaxTurns:
		return tooManyTurns(field)
	case len(tools) > 0 && !slices.Contains(backend.Parameters, "tools"):
		return models.Invalid(field, models.Msg("gateway.error.no_tools"))
	}
	var problems models.Problems
	problems.Verbatim(field, request.SystemPrompt, models.MaxTurn)
	for _, turn := range request.Turns {
		problems.Verbatim(field, turn.Text, models.MaxTurn)
	}
	return problems.Err()
}
