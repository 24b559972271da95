package signature

import (
	"crypto"
	"crypto/ed25519"
	"crypto/rsa"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The reasons for which a signature is refused. They are written for the sending server's operator.
var (
	ErrUnsigned  = errors.New("the request is not signed")
	ErrMalformed = errors.New("the signature cannot be read")
	ErrUncovered = errors.New("the signature does not cover enough of the request")
	ErrDigest    = errors.New("the digest does not match the body")
	ErrStale     = errors.New("the signature is too old or too new")
	ErrMismatch  = errors.New("the signature does not match the key")
)

// These are Mastodon's allowances, which peers have come to rely on.
const (
	clockSkew   = time.Hour
	defaultLife = 5 * time.Minute
	longestLife = 12 * time.Hour
)

// maxCovered keeps a short header from making a long signature base.
const maxCovered = 32

// Claim is a signature that has passed every check which needs no key.
type Claim struct {
	// KeyID names the key that is said to have made it.
	KeyID string
	// bases are the texts that may have been signed: servers disagree on whether the query is part of it.
	bases []string
	value []byte
}

// Read checks that a request is signed, that the signature covers its method, address, time and body, and that
// it is fresh. The address is taken to be at origin, whatever the Host header says, so a proxy may rewrite that
// header and a request signed for another server cannot be replayed here.
func Read(request *http.Request, body []byte, origin *url.URL, now time.Time) (Claim, error) {
	m := message{
		method: request.Method, scheme: origin.Scheme, host: origin.Host,
		target: request.URL.RequestURI(), header: request.Header, body: body,
	}
	switch {
	case m.field("signature") == "":
		return Claim{}, ErrUnsigned
	case m.field("signature-input") != "":
		return readRFC9421(m, now)
	default:
		return readCavage(m, now)
	}
}

// Verify returns ErrMismatch unless the key made the signature. The key's type, not the sender, picks the algorithm.
func (c Claim) Verify(key crypto.PublicKey) error {
	matches := slices.ContainsFunc(c.bases, func(base string) bool {
		switch key := key.(type) {
		case *rsa.PublicKey:
			sum := sha256.Sum256([]byte(base))
			return rsa.VerifyPKCS1v15(key, crypto.SHA256, sum[:], c.value) == nil
		case ed25519.PublicKey:
			return ed25519.Verify(key, []byte(base), c.value)
		}
		return false
	})
	if !matches {
		return ErrMismatch
	}
	return nil
}

// message is the parts of a request that a signature can cover.
type message struct {
	method, scheme, host, target string
	header                       http.Header
	body                         []byte
}

func (m message) field(name string) string {
	if name == "host" {
		return m.host
	}
	return strings.Join(m.header.Values(name), ", ")
}

// requireCovered fails unless covered holds at least one of each group of alternatives.
func requireCovered(covered []string, groups ...[]string) error {
	if len(covered) > maxCovered {
		return fmt.Errorf("%w: it covers more than %d fields", ErrMalformed, maxCovered)
	}
	for _, group := range groups {
		if !slices.ContainsFunc(group, func(name string) bool { return slices.Contains(covered, name) }) {
			return fmt.Errorf("%w: it needs %s", ErrUncovered, strings.Join(group, " or "))
		}
	}
	return nil
}

// checkAge takes expires as seconds since 1970, or empty.
func checkAge(created time.Time, expires string, now time.Time) error {
	life := defaultLife
	if expires != "" {
		end, err := unixTime(expires)
		if err != nil {
			return err
		}
		life = min(end.Sub(created), longestLife)
	}
	if created.After(now.Add(clockSkew)) || now.After(created.Add(life).Add(clockSkew)) {
		return fmt.Errorf("%w: it was made at %s, and here it is %s", ErrStale,
			created.UTC().Format(time.RFC3339), now.UTC().Format(time.RFC3339))
	}
	return nil
}

func unixTime(text string) (time.Time, error) {
	whole, _, _ := strings.Cut(text, ".")
	seconds, err := strconv.ParseUint(whole, 10, 40)
	if err != nil {
		return time.Time{}, fmt.Errorf("%w: a time is not in seconds", ErrMalformed)
	}
	return time.Unix(int64(seconds), 0), nil
}
