package accounts

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/go-webauthn/webauthn/protocol"
	"github.com/go-webauthn/webauthn/webauthn"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/sealing"
	"auditorium/models"
)

const maxPasskeys = 20

// Passkey is one of a member's own.
type Passkey struct {
	ID        models.ID `json:"id"`
	Name      string    `json:"name"`
	CreatedAt time.Time `json:"created_at"`
}

// PasskeyRequest begins a new passkey.
type PasskeyRequest struct {
	Name            string `json:"name,omitempty" doc:"Checked now, so that no device makes a passkey that is then refused."`
	CurrentPassword string `json:"current_password,omitempty" doc:"Needed once the account has a password."`
}

// NewPasskey is an authenticator's answer to a Challenge from BeginPasskey.
type NewPasskey struct {
	Name       string          `json:"name,omitempty" doc:"A name to know it by."`
	Credential json.RawMessage `json:"credential" doc:"The PublicKeyCredential, in its JSON form."`
}

// BeginPasskey asks the actor's device to make a passkey.
func (s *Service) BeginPasskey(ctx context.Context, actor models.Actor, request PasskeyRequest) (Challenge, error) {
	var problems models.Problems
	problems.Optional("name", request.Name, models.MaxTitle)
	party, err := s.relyingParty()
	if err := cmp.Or(s.Confirm(ctx, actor, request.CurrentPassword), err, problems.Err()); err != nil {
		return Challenge{}, err
	}
	return database.Change(ctx, s.db, func(tx *database.Tx) (Challenge, error) {
		ring, err := keyringWithRoom(tx, actor)
		if err != nil {
			return Challenge{}, err
		}
		creation, ceremony, err := party.BeginRegistration(ring,
			webauthn.WithExclusions(ring.credentials.CredentialDescriptors()), webauthn.WithExtensions(askForSecret()))
		if err != nil {
			return Challenge{}, err
		}
		return poseChallenge(tx, actor.ID, creation.Response, ceremony)
	})
}

// AddPasskey keeps the passkey that the actor's device made.
func (s *Service) AddPasskey(ctx context.Context, actor models.Actor, made NewPasskey) (Passkey, error) {
	if !actor.SignedIn() {
		return Passkey{}, models.Unauthenticated()
	}
	var problems models.Problems
	passkey := models.Passkey{ID: models.NewID(), MemberID: actor.ID, Name: problems.Optional("name", made.Name, models.MaxTitle)}
	party, err := s.relyingParty()
	if err := cmp.Or(err, problems.Err()); err != nil {
		return Passkey{}, err
	}
	refused := models.Invalid("credential", models.Msg("passkey.error.not_made"))
	answer, err := protocol.ParseCredentialCreationResponseBytes(made.Credential)
	if err != nil {
		return Passkey{}, refused
	}
	return database.Change(ctx, s.db, func(tx *database.Tx) (Passkey, error) {
		ceremony, err := spendChallenge(tx, actor.ID, answer.Response.CollectedClientData.Challenge)
		if err != nil {
			return Passkey{}, err
		}
		ring, err := keyringWithRoom(tx, actor)
		if err != nil {
			return Passkey{}, err
		}
		credential, err := party.CreateCredential(ring, ceremony, answer)
		if err != nil {
			return Passkey{}, refused
		}
		if known, err := database.Exists(tx.Model(&models.Passkey{}).Where("credential_id = ?", credentialID(credential.ID))); err != nil || known {
			return Passkey{}, cmp.Or(err, refused)
		}
		keys, err := keysOf(tx, actor.ID)
		if err != nil {
			return Passkey{}, err
		}
		if secret := passkeySecret(made.Credential); secret != nil {
			passkey.KeyWrap = sealing.KeyringOf(ctx).Key(keys.current().ID).Wrap(secret)
		}
		passkey.CreatedAt = tx.Now
		return viewPasskey(passkey), savePasskey(tx, &passkey, *credential)
	})
}

// Passkeys lists the actor's, oldest first.
func (s *Service) Passkeys(ctx context.Context, actor models.Actor) ([]Passkey, error) {
	if !actor.SignedIn() {
		return nil, models.Unauthenticated()
	}
	passkeys, err := passkeysOf(s.db.Read(ctx), actor)
	return lists.Map(passkeys, viewPasskey), err
}

// RemovePasskey stops one of the actor's passkeys from working.
func (s *Service) RemovePasskey(ctx context.Context, actor models.Actor, id models.ID) error {
	if !actor.SignedIn() {
		return models.Unauthenticated()
	}
	return s.db.Write(ctx, func(tx *database.Tx) error {
		return database.Affected(tx.Where("id = ? AND member_id = ?", id, actor.ID).Delete(&models.Passkey{}))
	})
}

func passkeysOf(tx *database.Tx, actor models.Actor) ([]models.Passkey, error) {
	return database.All[models.Passkey](tx.Where("member_id = ?", actor.ID).Order("created_at, id"))
}

func keyringWithRoom(tx *database.Tx, actor models.Actor) (keyring, error) {
	passkeys, err := passkeysOf(tx, actor)
	if err != nil {
		return keyring{}, err
	}
	if len(passkeys) >= maxPasskeys {
		return keyring{}, models.Conflict(models.Msg("passkey.error.many").Count(maxPasskeys))
	}
	return newKeyring(actor.ID, actor.Handle, passkeys...)
}

func viewPasskey(p models.Passkey) Passkey {
	return Passkey{ID: p.ID, Name: p.Name, CreatedAt: p.CreatedAt}
}
