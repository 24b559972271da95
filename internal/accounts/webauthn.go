package accounts

import (
	"encoding/base64"
	"encoding/json"
	"net/netip"
	"net/url"
	"time"

	"github.com/go-webauthn/webauthn/protocol"
	"github.com/go-webauthn/webauthn/webauthn"

	"auditorium/internal/database"
	"auditorium/models"
)

const challengeLife = 5 * time.Minute

// Challenge is what a browser hands to its authenticator.
type Challenge struct {
	Options json.RawMessage `json:"options" doc:"WebAuthn's creation or request options, in their JSON form. They work once, for five minutes."`
}

// PasskeysWork reports whether browsers will make passkeys for this instance's address.
func (s *Service) PasskeysWork() bool {
	_, err := s.relyingParty()
	return err == nil
}

// relyingParty needs a host name, and https unless that is localhost.
func (s *Service) relyingParty() (*webauthn.WebAuthn, error) {
	site, err := url.Parse(string(s.site))
	if err != nil {
		return nil, err
	}
	host := site.Hostname()
	unfit := models.Conflict(models.Msg("passkey.error.address"))
	if _, err := netip.ParseAddr(host); err == nil || site.Scheme != "https" && host != "localhost" {
		return nil, unfit
	}
	if protocol.ValidateRPID(host) != nil {
		return nil, unfit
	}
	return webauthn.New(&webauthn.Config{
		RPID: host, RPDisplayName: host, RPOrigins: []string{string(s.site)},
		// The passkey is the only factor, so the device has to check that its owner is there.
		AuthenticatorSelection: protocol.AuthenticatorSelection{
			ResidentKey: protocol.ResidentKeyRequirementRequired, RequireResidentKey: new(true), UserVerification: protocol.VerificationRequired,
		},
	})
}

// keyring is an account as the WebAuthn library sees it.
type keyring struct {
	id          models.ID
	handle      string
	credentials webauthn.Credentials
}

func (k keyring) WebAuthnID() []byte                         { return []byte(k.id) }
func (k keyring) WebAuthnName() string                       { return k.handle }
func (k keyring) WebAuthnDisplayName() string                { return k.handle }
func (k keyring) WebAuthnCredentials() []webauthn.Credential { return k.credentials }

func newKeyring(member models.ID, handle string, passkeys ...models.Passkey) (keyring, error) {
	ring := keyring{id: member, handle: handle, credentials: make(webauthn.Credentials, len(passkeys))}
	for i, passkey := range passkeys {
		if err := json.Unmarshal([]byte(passkey.Credential), &ring.credentials[i]); err != nil {
			return ring, err
		}
	}
	return ring, nil
}

// savePasskey leaves out whatever would tell which make of device holds the key.
func savePasskey(tx *database.Tx, passkey *models.Passkey, credential webauthn.Credential) error {
	credential.Attestation, credential.Authenticator.AAGUID = webauthn.CredentialAttestation{}, nil
	encoded, err := json.Marshal(credential)
	if err != nil {
		return err
	}
	passkey.CredentialID, passkey.Credential = credentialID(credential.ID), string(encoded)
	return tx.Save(passkey).Error
}

func credentialID(raw []byte) string { return base64.RawURLEncoding.EncodeToString(raw) }

func poseChallenge[Options any](tx *database.Tx, member models.ID, options Options, ceremony *webauthn.SessionData) (Challenge, error) {
	// Anyone can ask for one, so each request clears those that have run out.
	if err := tx.Where("expires_at <= ?", tx.Now).Delete(&models.PasskeyChallenge{}).Error; err != nil {
		return Challenge{}, err
	}
	kept, err := json.Marshal(ceremony)
	if err != nil {
		return Challenge{}, err
	}
	asked, err := json.Marshal(options)
	if err != nil {
		return Challenge{}, err
	}
	return Challenge{Options: asked}, tx.Create(&models.PasskeyChallenge{
		ChallengeHash: HashSecret(ceremony.Challenge), MemberID: member, Ceremony: string(kept), ExpiresAt: tx.Now.Add(challengeLife),
	}).Error
}

func spendChallenge(tx *database.Tx, member models.ID, challenge string) (ceremony webauthn.SessionData, err error) {
	posed, err := database.One[models.PasskeyChallenge](tx.Where("challenge_hash = ? AND expires_at > ?", HashSecret(challenge), tx.Now))
	if models.IsKind(err, models.KindNotFound) || err == nil && posed.MemberID != member {
		return ceremony, models.Invalid("credential", models.Msg("passkey.error.expired"))
	} else if err != nil {
		return ceremony, err
	}
	if err := json.Unmarshal([]byte(posed.Ceremony), &ceremony); err != nil {
		return ceremony, err
	}
	return ceremony, tx.Delete(&posed).Error
}
