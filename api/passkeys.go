package api

import (
	"context"
	"encoding/json"

	"auditorium/internal/accounts"
	"auditorium/models"
)

type passkeyAnswer struct {
	Credential json.RawMessage `json:"credential" doc:"The PublicKeyCredential, in its JSON form."`
}

// Passkeys adds making passkeys, and signing in with one.
func (s *Server) Passkeys(service *accounts.Service) {
	handle(s, create("/me/passkeys/challenge", "Begin a new passkey"), body(service.BeginPasskey))
	handle(s, create("/me/passkeys", "Keep the passkey that a device made"), body(service.AddPasskey))
	handle(s, get("/me/passkeys", "List your passkeys"),
		func(ctx context.Context, actor models.Actor, _ *struct{}) (models.Page[accounts.Passkey], error) {
			return whole(service.Passkeys(ctx, actor))
		})
	act(s, remove("/me/passkeys/{id}", "Remove a passkey"), onID(service.RemovePasskey))
	handle(s, create("/passkey-sign-in/challenge", "Begin signing in with a passkey"),
		func(ctx context.Context, _ models.Actor, _ *struct{}) (accounts.Challenge, error) {
			return service.BeginPasskeySignIn(ctx)
		})
	handle(s, create("/passkey-sign-in", "Exchange a passkey's answer for a token"),
		func(ctx context.Context, _ models.Actor, in *withBody[passkeyAnswer]) (token, error) {
			secret, err := service.SignInByPasskey(ctx, models.LoginToken, in.Body.Credential)
			return token{secret}, err
		})
}
