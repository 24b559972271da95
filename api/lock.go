package api

import (
	"context"

	"auditorium/internal/accounts"
	"auditorium/models"
)

// Lock adds the lock on a member's private history.
func (s *Server) Lock(service *accounts.Locks) {
	handle(s, get("/me/lock", "Read the state of your lock, and go on with sealing or unsealing"), plain(service.Get))
	handle(s, put("/me/lock", "Turn the lock on"), body(service.TurnOn))
	handle(s, remove("/me/lock", "Turn the lock off"),
		func(ctx context.Context, actor models.Actor, in *withBody[confirmation]) (accounts.Lock, error) {
			return service.TurnOff(ctx, actor, in.Body.CurrentPassword)
		})
	handle(s, post("/me/lock/open", "Open history that is shut, with a password or a recovery code"), body(service.Open))
}
