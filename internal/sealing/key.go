// Package sealing keeps the private columns of a member who has the lock unreadable in the database. docs/lock.md has the design.
//
// It sits under GORM, and works from models.SealedTables: what is written to a declared column is sealed, and what is read
// is opened with the Keyring in the query's context. So a service writes and reads plain words, and handles no key.
package sealing

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/hkdf"
	"crypto/hpke"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"

	"auditorium/models"
)

const secretSize = 32

// Secret is 256 bits from which keys are derived.
type Secret []byte

// SecretOf stretches nothing: the text must be too long to guess, as a login's secret and a recovery code are.
func SecretOf(purpose, text string) Secret { return Secret(text).derive(purpose) }

func (s Secret) derive(purpose string) Secret {
	return must(hkdf.Key(sha256.New, s, nil, "auditorium lock 1: "+purpose, secretSize))
}

// aead is AES-256-GCM, with a random nonce for each value.
func (s Secret) aead() cipher.AEAD { return must(cipher.NewGCMWithRandomNonce(must(aes.NewCipher(s)))) }

// Wrap encrypts a small secret, which then opens only with the same label.
func (s Secret) Wrap(label string, plain []byte) string {
	return base64.RawStdEncoding.EncodeToString(s.derive("wrap").aead().Seal(nil, nil, plain, []byte(label)))
}

// Unwrap undoes Wrap. It is nil for another secret or label, and for a damaged wrap.
func (s Secret) Unwrap(label, wrapped string) []byte {
	sealed, err := base64.RawStdEncoding.DecodeString(wrapped)
	if err != nil || len(sealed) == 0 {
		return nil
	}
	plain, _ := s.derive("wrap").aead().Open(nil, nil, sealed, []byte(label))
	return plain
}

// Key is a member's key in memory: all of it, or only the part that opens their guidance. The zero Key opens nothing.
type Key struct {
	id, member     models.ID
	public         string
	root, guidance Secret
}

// A wrap's first byte says which part of a key follows.
const (
	wholePart    = 'w'
	guidancePart = 'g'
)

// NewKey draws a key, and gives the row for it, which has no wraps yet.
func NewKey(member models.ID) (Key, models.MemberKey) {
	key := Key{id: models.NewID(), member: member, root: make(Secret, secretSize)}
	rand.Read(key.root)
	key.guidance, key.public = key.root.derive("guidance"), base64.RawStdEncoding.EncodeToString(key.private().PublicKey().Bytes())
	return key, models.MemberKey{ID: key.id, MemberID: member, PublicKey: key.public}
}

// Unwrap is the key of a row, or the zero Key if the secret does not open the wrap.
func Unwrap(row models.MemberKey, secret Secret, wrapped string) Key {
	key := Key{id: row.ID, member: row.MemberID, public: row.PublicKey}
	switch plain := secret.Unwrap(key.label(), wrapped); {
	case len(plain) != 1+secretSize:
		return Key{}
	case plain[0] == wholePart:
		key.root = plain[1:]
		key.guidance = key.root.derive("guidance")
	default:
		key.guidance = plain[1:]
	}
	return key
}

// Wrap is as much of the key as this holds, under a secret. It is empty for the zero Key.
func (k Key) Wrap(secret Secret) string {
	switch {
	case k.Whole():
		return secret.Wrap(k.label(), append([]byte{wholePart}, k.root...))
	case k.id != "":
		return secret.Wrap(k.label(), append([]byte{guidancePart}, k.guidance...))
	}
	return ""
}

// label ties a wrap to its row. With the public key in it, a row whose public key was replaced does not open.
func (k Key) label() string { return string(k.member) + " " + string(k.id) + " " + k.public }

// ID is that of the key's row, and is empty for the zero Key.
func (k Key) ID() models.ID { return k.id }

// Whole reports whether the key opens all that it sealed.
func (k Key) Whole() bool { return k.root != nil }

// GuidanceOnly is the part that a gateway or extension token is given.
func (k Key) GuidanceOnly() Key {
	k.root = nil
	return k
}

// Predecessors is the secret under which a whole key's retired keys are wrapped.
func (k Key) Predecessors() Secret { return k.whole().derive("predecessors") }

// Consent is what only the holder of a whole key can put in its row, to have all that it sealed opened for good.
func (k Key) Consent() string { return hex.EncodeToString(k.whole().derive("consent to unseal")) }

func (k Key) work(id string) Secret { return k.whole().derive("work " + id) }

func (k Key) digests() Secret { return k.guidance.derive("digests") }

func (k Key) private() hpke.PrivateKey {
	return must(kem().DeriveKeyPair(k.whole().derive("key pair")))
}

// whole keeps a slip from deriving a key from nothing, which anyone could.
func (k Key) whole() Secret {
	if !k.Whole() {
		panic("sealing: the whole key is not held")
	}
	return k.root
}

func kem() hpke.KEM { return hpke.DHKEM(ecdh.X25519()) }

// encapsulate agrees a secret with the holder of a public key, by HPKE. They recover it from the first result.
func encapsulate(key Key) (string, Secret, error) {
	raw, err := base64.RawStdEncoding.DecodeString(key.public)
	if err != nil {
		return "", nil, err
	}
	public, err := kem().NewPublicKey(raw)
	if err != nil {
		return "", nil, err
	}
	capsule, sender, err := hpke.NewSender(public, hpke.HKDFSHA256(), hpke.ExportOnly(), []byte(key.label()))
	if err != nil {
		return "", nil, err
	}
	secret, err := sender.Export("values", secretSize)
	return base64.RawStdEncoding.EncodeToString(capsule), secret, err
}

func decapsulate(key Key, private hpke.PrivateKey, capsule string) (Secret, error) {
	raw, err := base64.RawStdEncoding.DecodeString(capsule)
	if err != nil {
		return nil, err
	}
	recipient, err := hpke.NewRecipient(raw, private, hpke.HKDFSHA256(), hpke.ExportOnly(), []byte(key.label()))
	if err != nil {
		return nil, err
	}
	return recipient.Export("values", secretSize)
}

// must is for calls that fail only on a key of the wrong size.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
