package accounts

import (
	"context"
	"encoding/json"

	"github.com/go-webauthn/webauthn/protocol"
	"github.com/go-webauthn/webauthn/webauthn"

	"auditorium/internal/database"
	"auditorium/models"
)

// BeginPasskeySignIn asks a device for any passkey of this instance's. It takes no handle, and so tells nobody which exist.
func (s *Service) BeginPasskeySignIn(ctx context.Context) (Challenge, error) {
	party, err := s.relyingParty()
	if err != nil {
		return Challenge{}, err
	}
	request, ceremony, err := party.BeginDiscoverableLogin(webauthn.WithAssertionExtensions(askForSecret()))
	if err != nil {
		return Challenge{}, err
	}
	return database.Change(ctx, s.db, func(tx *database.Tx) (Challenge, error) { return poseChallenge(tx, "", request.Response, ceremony) })
}

// SignInByPasskey exchanges an authenticator's answer for the secret of a new login. A signature cannot be guessed, so
// it is not throttled, and still works while someone's guesses hold up the account's password.
func (s *Service) SignInByPasskey(ctx context.Context, kind models.LoginKind, signed json.RawMessage) (string, error) {
	party, err := s.relyingParty()
	if err != nil {
		return "", err
	}
	refused := wrong("credential", models.Msg("passkey.error.unknown"))
	answer, err := protocol.ParseCredentialRequestResponseBytes(signed)
	if err != nil {
		return "", refused
	}
	return database.Change(ctx, s.db, func(tx *database.Tx) (string, error) {
		ceremony, err := spendChallenge(tx, "", answer.Response.CollectedClientData.Challenge)
		if err != nil {
			return "", err
		}
		passkey, err := database.One[models.Passkey](tx.Where("credential_id = ?", credentialID(answer.RawID)))
		if err != nil {
			return "", models.IfNotFound(err, refused)
		}
		ring, err := newKeyring(passkey.MemberID, "", passkey)
		if err != nil {
			return "", err
		}
		credential, err := party.ValidateDiscoverableLogin(func(_, _ []byte) (webauthn.User, error) { return ring, nil }, ceremony, answer)
		if err != nil || credential.Authenticator.CloneWarning {
			return "", refused
		}
		if err := savePasskey(tx, &passkey, *credential); err != nil {
			return "", err
		}
		return issueByPasskey(tx, passkey, kind, passkeySecret(signed))
	})
}
