package accounts

import (
	"encoding/json"
	"strings"

	"github.com/go-webauthn/webauthn/protocol"
	"github.com/go-webauthn/webauthn/webauthn"

	"auditorium/internal/database"
	"auditorium/internal/sealing"
	"auditorium/models"
)

// prfSize is how many bytes the PRF extension gives.
const prfSize = 32

// askForSecret asks a device for a secret that only this passkey gives. One without the PRF extension ignores it.
func askForSecret() webauthn.ExtensionOption {
	return webauthn.WithExtensionPRF(protocol.PRFValues{First: []byte("auditorium lock")})
}

// passkeySecret is the device's answer to askForSecret, or nil.
func passkeySecret(credential json.RawMessage) sealing.Secret {
	var answer struct {
		ClientExtensionResults struct {
			PRF struct {
				Results struct{ First protocol.URLEncodedBase64 }
			}
		}
	}
	if json.Unmarshal(credential, &answer) != nil || len(answer.ClientExtensionResults.PRF.Results.First) != prfSize {
		return nil
	}
	return sealing.SecretOf("passkey", string(answer.ClientExtensionResults.PRF.Results.First))
}

// issueByPasskey makes a login that holds the key, if the passkey opens it. Otherwise the login keeps the passkey's secret for teachPasskey.
func issueByPasskey(tx *database.Tx, passkey models.Passkey, kind models.LoginKind, prf sealing.Secret) (string, error) {
	rows, err := keysOf(tx, passkey.MemberID)
	if err != nil {
		return "", err
	}
	if prf == nil {
		return Issue(tx, passkey.MemberID, kind)
	}
	key := sealing.Unwrap(rows.current(), prf, passkey.KeyWrap)
	login, secret, err := issue(tx, models.Login{MemberID: passkey.MemberID, Kind: kind, Scope: models.ScopeFull}, key)
	if err != nil || key.Whole() {
		return secret, err
	}
	return secret, tx.Model(&login).Update("passkey_wrap", string(passkey.ID)+" "+loginSecret(secret).Wrap(string(passkey.ID), prf)).Error
}

// teachPasskey lets the passkey with which the actor signed in open their key from now on.
func teachPasskey(tx *database.Tx, actor models.Actor, key sealing.Key) error {
	login, err := database.One[models.Login](tx.Where("id = ? AND passkey_wrap <> ''", actor.Login))
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	id, wrap, _ := strings.Cut(login.PasskeyWrap, " ")
	if prf := sealing.KeyringOf(tx.Context()).Login().Unwrap(id, wrap); prf != nil {
		if err := tx.Model(&models.Passkey{}).Where("id = ?", id).Update("key_wrap", key.Wrap(prf)).Error; err != nil {
			return err
		}
	}
	return tx.Model(&login).Update("passkey_wrap", "").Error
}
