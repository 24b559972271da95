package api

import (
	"context"

	"auditorium/governance/responses"
	"auditorium/models"
)

// Responses adds the operations on practitioners' responses, and on members' answers and retests.
func (s *Server) Responses(service *responses.Service) {
	handle(s, create("/findings/{id}/responses", "Respond to a finding, or ask about it"), idAndBody(service.Respond))
	handle(s, get("/findings/{id}/responses", "Read what you may see and do about a finding's responses"), byID(service.Workroom))
	act(s, remove("/responses/{id}", "Withdraw your response"), onID(service.Withdraw))
	handle(s, get("/responses/held", "List the responses from other servers that wait, as a moderator"), paged(service.Held))
	act(s, post("/responses/{id}/ruling", "Admit or discard a response from another server"),
		func(ctx context.Context, actor models.Actor, in *withIDAndBody[responses.Ruling]) error {
			return service.Rule(ctx, actor, in.ID, in.Body)
		})
	handle(s, create("/responses/{id}/answers", "Answer a practitioner's question"), idAndBody(service.Answer))
	act(s, remove("/answers/{id}", "Withdraw your answer"), onID(service.WithdrawFollowup))
	handle(s, create("/responses/{id}/retests", "Say what you found on trying a claimed fix"), idAndBody(service.Retest))
	act(s, remove("/retests/{id}", "Withdraw your retest"), onID(service.WithdrawFollowup))
	handle(s, get("/speakers", "List who is shown as speaking for a developer"), shortList(service.Speakers))
}

// shortList adapts a method whose list is never long enough to need pages.
func shortList[T any](call func(context.Context, models.Actor) ([]T, error)) func(context.Context, models.Actor, *struct{}) (models.Page[T], error) {
	return func(ctx context.Context, actor models.Actor, _ *struct{}) (models.Page[T], error) {
		return whole(call(ctx, actor))
	}
}
