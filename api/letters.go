package api

import (
	"context"

	"auditorium/federation/letters"
	"auditorium/governance/responses"
	"auditorium/models"
)

// Letters adds the operations on letters to developers, and those of their readers, who need no token.
func (s *Server) Letters(service *letters.Service) {
	type ownResponse struct {
		BySecret
		ByID
	}
	handle(s, create("/findings/{id}/letters", "Write to a developer about a finding"), idAndBody(service.Write))
	handle(s, get("/findings/{id}/letters", "List a finding's letters with their addresses, if you may write letters"), byID(service.List))
	handle(s, post("/letters/{id}/sent", "Say that you have delivered a letter yourself"), byID(service.MarkSent))
	handle(s, post("/letters/{id}/remind", "Mail a letter's one reminder"), byID(service.Remind))
	handle(s, post("/letters/{id}/end", "End a letter's link"), byID(service.EndLink))

	handle(s, get("/reply/{secret}", "Read what a letter's link leads to"),
		func(ctx context.Context, _ models.Actor, in *BySecret) (letters.Opened, error) {
			return service.Open(ctx, in.Secret)
		})
	handle(s, create("/reply/{secret}", "Respond through a letter's link"),
		func(ctx context.Context, _ models.Actor, in *withSecretAndBody[models.Statement]) (responses.ByReader, error) {
			return service.Reply(ctx, in.Secret, in.Body)
		})
	act(s, remove("/reply/{secret}/responses/{id}", "Withdraw a response that came through a letter's link"),
		func(ctx context.Context, _ models.Actor, in *ownResponse) error {
			return service.WithdrawReply(ctx, in.Secret, in.ID)
		})
	act(s, post("/reply/{secret}/stop", "Refuse further letters by mail"),
		func(ctx context.Context, _ models.Actor, in *BySecret) error { return service.StopMail(ctx, in.Secret) })
}
