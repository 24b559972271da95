package api

import (
	"context"

	"auditorium/governance/members"
	"auditorium/models"
)

type withSecretAndBody[B any] struct {
	BySecret
	Body B
}

// Members adds set-up, invitations and the list of members.
func (s *Server) Members(service *members.Service) {
	handle(s, create("/set-up/{secret}", "Found the community, with the secret of the set-up link"),
		func(ctx context.Context, _ models.Actor, in *withSecretAndBody[members.Founding]) (members.Welcome, error) {
			return service.SetUp(ctx, in.Secret, in.Body, models.LoginToken)
		})
	handle(s, get("/join/{secret}", "Read an invitation"),
		func(ctx context.Context, _ models.Actor, in *BySecret) (members.Invited, error) {
			return service.CheckInvitation(ctx, in.Secret)
		})
	handle(s, create("/join/{secret}", "Join with an invitation's code"),
		func(ctx context.Context, _ models.Actor, in *withSecretAndBody[members.Newcomer]) (members.Welcome, error) {
			return service.Join(ctx, in.Secret, in.Body, models.LoginToken)
		})
	handle(s, create("/join", "Join, or apply to, where the charter allows that without an invitation"),
		func(ctx context.Context, _ models.Actor, in *withBody[members.Application]) (members.Welcome, error) {
			return service.SignUp(ctx, in.Body, models.LoginToken)
		})
	handle(s, create("/invitations", "Invite one person or a group"), body(service.Invite))
	handle(s, get("/invitations", "List your invitations that still work"), paged(service.Invitations))
	act(s, remove("/invitations/{id}", "Revoke an invitation"), onID(service.RevokeInvitation))
	handle(s, get("/community", "Read how the community presents itself"), plain(service.Community))
	handle(s, get("/me", "Read your account"), plain(service.Me))
	handle(s, get("/members", "List the members"), paged(service.List))
	handle(s, get("/members/{id}", "Read one member"), byID(service.Get))
}
