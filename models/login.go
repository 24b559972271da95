package models

import "time"

// LoginKind is how a secret is presented. A secret of one kind never works as another.
type LoginKind string

// The kinds of login.
const (
	LoginBrowser LoginKind = "browser"
	LoginToken   LoginKind = "token"
	// LoginLink is exchanged, once, for a browser's sign-in.
	LoginLink LoginKind = "link"
)

// TokenScope is what a login may be used for.
type TokenScope string

// The scopes.
const (
	ScopeFull TokenScope = "full"
	// ScopeRead allows only the API's GET operations.
	ScopeRead TokenScope = "read"
	// ScopeGateway allows the chat gateway and nothing else.
	ScopeGateway TokenScope = "gateway"
	// ScopeExtension allows saving a moment and reading guidance, and nothing else.
	ScopeExtension TokenScope = "extension"
)

// TokenScopes lists every TokenScope.
func TokenScopes() []TokenScope {
	return []TokenScope{ScopeFull, ScopeRead, ScopeGateway, ScopeExtension}
}

// Login is a sign-in, an API token or a one-time link. Only its secret's hash is kept.
type Login struct {
	ID         ID
	MemberID   ID
	Kind       LoginKind
	Scope      TokenScope
	Name       string
	SecretHash string
	// KeyWrap is the member's key under the login's secret, if they have the lock.
	KeyWrap string
	// PasskeyWrap keeps the secret of the passkey that made the login, until a password lets the key be wrapped under that.
	PasskeyWrap string
	ExpiresAt   *time.Time
	CreatedAt   time.Time
}

// RecoveryCode lets a member who has lost their password set another, once.
type RecoveryCode struct {
	SecretHash string `gorm:"primaryKey"`
	MemberID   ID
}

// SignInAttempt counts tries against one account until ResetsAt. It is keyed by a hash, as people mistype passwords into the handle.
type SignInAttempt struct {
	TargetHash string `gorm:"primaryKey"`
	Attempts   int
	ResetsAt   time.Time
}
