package api

import (
	"context"

	"auditorium/internal/accounts"
	"auditorium/models"
)

type token struct {
	Token string `json:"token"`
}

type credentials struct {
	Handle   string `json:"handle"`
	Password string `json:"password"`
}

type confirmation struct {
	CurrentPassword string `json:"current_password,omitempty" doc:"Needed once the account has a password."`
}

type passwordChange struct {
	CurrentPassword string `json:"current_password,omitempty" doc:"Needed once the account has a password."`
	Password        string `json:"password"`
}

// BySecret is the input of an operation that a one-time link opens.
type BySecret struct {
	Secret string `path:"secret"`
}

// Accounts adds signing in, tokens, passwords and recovery.
func (s *Server) Accounts(service *accounts.Service) {
	handle(s, create("/sign-in", "Exchange a handle and password for a token"),
		func(ctx context.Context, _ models.Actor, in *withBody[credentials]) (token, error) {
			secret, err := service.SignIn(ctx, models.LoginToken, in.Body.Handle, in.Body.Password)
			return token{secret}, err
		})
	handle(s, create("/sign-in/{secret}", "Exchange a one-time sign-in link for a token"),
		func(ctx context.Context, _ models.Actor, in *BySecret) (token, error) {
			secret, err := service.RedeemLink(ctx, models.LoginToken, in.Secret)
			return token{secret}, err
		})
	handle(s, create("/recover", "Set a new password with a recovery code"),
		func(ctx context.Context, _ models.Actor, in *withBody[accounts.Recovery]) (token, error) {
			secret, err := service.Recover(ctx, models.LoginToken, in.Body)
			return token{secret}, err
		})
	act(s, post("/sign-out", "Revoke the token of this request"),
		func(ctx context.Context, actor models.Actor, _ *struct{}) error { return service.SignOut(ctx, actor) })
	act(s, put("/me/password", "Change your password"),
		func(ctx context.Context, actor models.Actor, in *withBody[passwordChange]) error {
			return service.ChangePassword(ctx, actor, in.Body.CurrentPassword, in.Body.Password)
		})
	handle(s, create("/me/recovery-codes", "Replace your recovery codes"),
		func(ctx context.Context, actor models.Actor, in *withBody[confirmation]) (models.Page[string], error) {
			return whole(service.ReplaceRecoveryCodes(ctx, actor, in.Body.CurrentPassword))
		})
	handle(s, create("/me/tokens", "Make an API token"), body(service.CreateToken))
	handle(s, get("/me/logins", "List your sign-ins and tokens"), paged(service.Logins))
	handle(s, get("/language", "Read the language of your pages, and those on offer"), plain(service.Language))
	handle(s, put("/language", "Choose the language of your pages"), body(service.ChooseLanguage))
	act(s, remove("/me/logins/{id}", "Revoke a sign-in or a token"), onID(service.RevokeLogin))
}
