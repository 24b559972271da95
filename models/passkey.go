package models

import "time"

// Passkey is the public half of a WebAuthn credential, which signs its member in without a password.
type Passkey struct {
	ID       ID
	MemberID ID
	Name     string
	// CredentialID is the authenticator's name for it, in base64url. Credential is the key and its counter, as JSON.
	CredentialID, Credential string
	// KeyWrap is the member's key under the secret that the device's PRF extension gives.
	KeyWrap   string
	CreatedAt time.Time
}

// PasskeyChallenge is a question put to an authenticator. Whichever process gets the answer spends it.
type PasskeyChallenge struct {
	ChallengeHash string `gorm:"primaryKey"`
	// MemberID is whose passkey it will add. It is empty for a sign-in.
	MemberID ID
	// Ceremony is what the answer will be checked against, as JSON.
	Ceremony  string
	ExpiresAt time.Time
}
