package api

import (
	"context"

	"auditorium/internal/mail"
	"auditorium/models"
)

// Mail adds a member's e-mail settings, and the links that mail carries.
func (s *Server) Mail(service *mail.Service) {
	type forgotten struct {
		Handle string `json:"handle"`
	}
	type newPassword struct {
		Password string `json:"password"`
	}
	handle(s, get("/me/mail", "Read your e-mail settings"), plain(service.Settings))
	handle(s, put("/me/mail", "Set or remove your e-mail address"), body(service.Change))
	act(s, post("/mail/confirm/{secret}", "Confirm an address"),
		func(ctx context.Context, _ models.Actor, in *BySecret) error { return service.Confirm(ctx, in.Secret) })
	act(s, post("/mail/unsubscribe/{secret}", "Stop notifications by e-mail"),
		func(ctx context.Context, _ models.Actor, in *BySecret) error {
			return service.Unsubscribe(ctx, in.Secret)
		})
	act(s, post("/reset", "Ask for a password reset by e-mail"),
		func(ctx context.Context, _ models.Actor, in *withBody[forgotten]) error {
			return service.AskForReset(ctx, in.Body.Handle)
		})
	handle(s, create("/reset/{secret}", "Set a new password with a mailed link"),
		func(ctx context.Context, _ models.Actor, in *withSecretAndBody[newPassword]) (token, error) {
			secret, err := service.Reset(ctx, models.LoginToken, in.Secret, in.Body.Password)
			return token{secret}, err
		})
}
