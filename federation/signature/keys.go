package signature

import (
	"bytes"
	"crypto"
	"crypto/ed25519"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
)

// ErrKey means that a peer's public key cannot be used.
var ErrKey = errors.New("the key must be Ed25519, or RSA of 2048 to 8192 bits")

// KeyBits is the size of the keys that local actors have.
const KeyBits = 2048

const (
	// A longer key would let a stranger make each verification expensive.
	maxKeyBits   = 8192
	maxKeyLength = 4096

	base58Digits = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"
	// Multicodec prefixes.
	rsaCodec     = "\x85\x24"
	ed25519Codec = "\xed\x01"
)

// ParsePublicKey reads a key as actors publish it: PEM in either of its forms, or a Multikey (FEP-521a).
func ParsePublicKey(text string) (crypto.PublicKey, error) {
	if len(text) > maxKeyLength {
		return nil, ErrKey
	}
	var key crypto.PublicKey
	var err error
	if digits, isMultikey := strings.CutPrefix(text, "z"); isMultikey {
		key, err = parseMultikey(digits)
	} else {
		key, err = parsePEM(text)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrKey, err)
	}
	switch key := key.(type) {
	case ed25519.PublicKey:
		return key, nil
	case *rsa.PublicKey:
		if bits := key.N.BitLen(); bits >= KeyBits && bits <= maxKeyBits {
			return key, nil
		}
	}
	return nil, ErrKey
}

// PEM is a public key as `publicKeyPem` holds it.
func PEM(key *rsa.PublicKey) (string, error) {
	der, err := x509.MarshalPKIXPublicKey(key)
	if err != nil {
		return "", fmt.Errorf("encoding a public key: %w", err)
	}
	return string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der})), nil
}

// Multikey is a public key as `publicKeyMultibase` holds it.
func Multikey(key *rsa.PublicKey) string {
	number := new(big.Int).SetBytes(append([]byte(rsaCodec), x509.MarshalPKCS1PublicKey(key)...))
	var digits []byte
	for base, digit := big.NewInt(58), new(big.Int); number.Sign() > 0; {
		number.DivMod(number, base, digit)
		digits = append(digits, base58Digits[digit.Int64()])
	}
	slices.Reverse(digits)
	return "z" + string(digits)
}

// parsePEM ignores the label, which some servers get wrong.
func parsePEM(text string) (crypto.PublicKey, error) {
	block, _ := pem.Decode([]byte(strings.TrimSpace(text)))
	if block == nil {
		return nil, errors.New("it is not PEM")
	}
	if key, err := x509.ParsePKCS1PublicKey(block.Bytes); err == nil {
		return key, nil
	}
	return x509.ParsePKIXPublicKey(block.Bytes)
}

func parseMultikey(digits string) (crypto.PublicKey, error) {
	number := new(big.Int)
	for _, digit := range digits {
		value := strings.IndexRune(base58Digits, digit)
		if value < 0 {
			return nil, errors.New("it is not base58")
		}
		number.Mul(number, big.NewInt(58)).Add(number, big.NewInt(int64(value)))
	}
	if der, ok := bytes.CutPrefix(number.Bytes(), []byte(rsaCodec)); ok {
		return x509.ParsePKCS1PublicKey(der)
	}
	if key, ok := bytes.CutPrefix(number.Bytes(), []byte(ed25519Codec)); ok && len(key) == ed25519.PublicKeySize {
		return ed25519.PublicKey(key), nil
	}
	return nil, errors.New("its codec is unknown")
}
