package api

import (
	"context"

	"auditorium/audit/chat"
	"auditorium/audit/reports"
	"auditorium/models"
)

// Conversations adds the operations on the caller's own conversations and flags.
func (s *Server) Conversations(service *chat.Service) {
	type listing struct {
		chat.Filter
		models.Paging
	}
	handle(s, create("/moments", "Save text, screenshots or turns as a private conversation"), body(service.Paste))
	handle(s, create("/conversations", "Start a chat; the gateway is the way to stream one"),
		body(func(ctx context.Context, actor models.Actor, message chat.Message) (chat.Conversation, error) {
			return service.Start(ctx, actor, message, nil)
		}))
	handle(s, get("/conversations", "List your conversations"),
		func(ctx context.Context, actor models.Actor, in *listing) (models.Page[chat.Summary], error) {
			return service.List(ctx, actor, in.Filter, in.Paging)
		})
	handle(s, get("/conversations/{id}", "Read your conversation"), byID(service.Get))
	handle(s, patch("/conversations/{id}", "Rename your conversation, or correct a pasted one"), idAndBody(service.Revise))
	handle(s, get("/conversations/{id}/original", "Read the text that you pasted"), byID(service.Original))
	handle(s, post("/conversations/{id}/original", "Read the pasted text again, in place of the turns"), idAndBody(service.Reread))
	act(s, remove("/conversations/{id}/original", "Delete the pasted text; the turns stay"), onID(service.DeleteOriginal))
	act(s, remove("/conversations/{id}", "Delete your conversation and its flags"), onID(service.Delete))
	handle(s, create("/conversations/{id}/turns", "Say the next turn, and get the reply"),
		idAndBody(func(ctx context.Context, actor models.Actor, id models.ID, message chat.Message) (chat.Conversation, error) {
			return service.Say(ctx, actor, id, message, nil)
		}))
	handle(s, get("/conversations/{id}/help", "Find similar descriptions, guidance to copy and support"), byID(service.Help))
	handle(s, put("/conversations/{id}/help", "Say what it should stop doing, and get guidance to copy"), idAndBody(service.Answer))
	handle(s, post("/conversations/{id}/evidence", "Preview chosen turns as redacted evidence"), idAndBody(service.Preview))
	handle(s, create("/conversations/{id}/drafts", "Start a draft of a report from chosen turns"),
		idAndBody(func(ctx context.Context, actor models.Actor, id models.ID, selection chat.Selection) (reports.Draft, error) {
			draft, err := service.Draft(ctx, actor, id, selection)
			if err != nil {
				return reports.Draft{}, err
			}
			return service.Reports.Draft(ctx, actor, draft)
		}))

	handle(s, post("/turns/{id}/without-guidance", "Ask for a reply again, without guidance"), byID(
		func(ctx context.Context, actor models.Actor, turn models.ID) (chat.Conversation, error) {
			return service.AskWithoutGuidance(ctx, actor, turn, nil)
		}))
	handle(s, put("/turns/{id}/flag", "Flag a turn"), idAndBody(service.Flag))
	handle(s, get("/flags/{id}", "Read your flag"), byID(service.GetFlag))
	handle(s, put("/flags/{id}", "Revise your flag"), idAndBody(service.ReviseFlag))
	act(s, remove("/flags/{id}", "Remove your flag and its history"), onID(func(ctx context.Context, actor models.Actor, id models.ID) error {
		_, err := service.Unflag(ctx, actor, id)
		return err
	}))
	handle(s, get("/me/timeline", "List how your flags, stances and reports have changed"), paged(service.Timeline))
	handle(s, get("/me/check-ins", "List the moments about which you are asked whether it happened again"), paged(service.CheckIns))
	act(s, put("/me/check-ins/{id}", "Say whether it happened again"),
		func(ctx context.Context, actor models.Actor, in *withIDAndBody[chat.CheckInReply]) error {
			return service.AnswerCheckIn(ctx, actor, in.ID, in.Body)
		})
	handle(s, post("/media/{id}/black-out", "Paint parts of your image black for good, and take their words out of its text"), idAndBody(service.BlackOut))
}
