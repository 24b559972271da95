package models

import "time"

// LockPath is the page of a member's lock.
const LockPath = "/me/lock"

// LockState is what a member's lock means for one of their requests.
type LockState string

// The states of a lock.
const (
	LockOff LockState = "off"
	LockOn  LockState = "on"
	// LockSealing and LockUnsealing are on the way from one to the other.
	LockSealing   LockState = "sealing"
	LockUnsealing LockState = "unsealing"
	// LockShut is on, but this sign-in or token does not hold the key.
	LockShut LockState = "shut"
)

// KeyRetired is the state of a MemberKey that seals nothing new. What it sealed waits for an old password or code.
const KeyRetired LockState = "retired"

// MemberKey is a member's key pair. The private half is stored only wrapped. A member has at most one that is not retired.
type MemberKey struct {
	ID        ID
	MemberID  ID
	State     LockState
	PublicKey string
	// PasswordWrap is under Argon2id of a password and PasswordSalt. PasswordStamp tells whether that password is still the account's.
	PasswordWrap, PasswordSalt, PasswordStamp string
	// CodeWraps has one wrap for each recovery code. They outlive a reset, which ends the codes as a way into the account.
	CodeWraps []string `gorm:"serializer:json"`
	// SuccessorWrap is a retired key under the current one, while what it sealed is being moved over.
	SuccessorWrap string
	// Consent proves that whoever set LockUnsealing held the key.
	Consent   string
	CreatedAt time.Time
}

// WorkKey lets jobs read one run or import while its owner is away. It opens nothing else, and is deleted when the work ends.
type WorkKey struct {
	// ID is that of the run or import.
	ID       ID
	MemberID ID
	KeyID    ID
	Secret   []byte
	// DigestSecret is lent to an import, which must tell what the member has already.
	DigestSecret []byte
}

// ImageKey is the age identity to which an image's files are encrypted. It is sealed for as long as the image is private,
// so sharing an image, or taking it back, rewrites no file.
type ImageKey struct {
	// ID is the image's File.
	ID      ID
	ImageID ID
	Secret  string
}
