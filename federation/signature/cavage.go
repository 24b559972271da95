package signature

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

const (
	requestTarget = "(request-target)"
	createdField  = "(created)"
	expiresField  = "(expires)"
)

func readCavage(m message, now time.Time) (Claim, error) {
	params, err := parameters(split(strings.TrimPrefix(m.field("signature"), "Signature "), ','))
	if err != nil {
		return Claim{}, err
	}
	claim := Claim{KeyID: params["keyid"]}
	claim.value, err = base64.StdEncoding.DecodeString(params["signature"])
	if err != nil || len(claim.value) == 0 || claim.KeyID == "" {
		return Claim{}, fmt.Errorf("%w: it needs a keyId, and a signature in base64", ErrMalformed)
	}
	if !slices.Contains([]string{"", "hs2019", "rsa-sha256", "ed25519"}, strings.ToLower(params["algorithm"])) {
		return Claim{}, fmt.Errorf("%w: the algorithm must be rsa-sha256 or hs2019", ErrMalformed)
	}

	covered := strings.Fields(strings.ToLower(params["headers"]))
	if err := requireCovered(covered, []string{requestTarget}, []string{"host"}, []string{"date", createdField}); err != nil {
		return Claim{}, err
	}
	if err := checkDigest(m, covered); err != nil {
		return Claim{}, err
	}
	if err := checkCavageAge(m, covered, params, now); err != nil {
		return Claim{}, err
	}

	path, _, _ := strings.Cut(m.target, "?")
	for _, m.target = range slices.Compact([]string{m.target, path}) {
		base, err := cavageBase(m, covered, params)
		if err != nil {
			return Claim{}, err
		}
		claim.bases = append(claim.bases, base)
	}
	return claim, nil
}

// checkCavageAge heeds only the times that the signature covers, since anyone could have changed the others.
func checkCavageAge(m message, covered []string, params map[string]string, now time.Time) error {
	created, err := http.ParseTime(m.field("date"))
	if slices.Contains(covered, createdField) {
		created, err = unixTime(params["created"])
	}
	if err != nil {
		return fmt.Errorf("%w: its date is not a date", ErrMalformed)
	}
	expires := ""
	if slices.Contains(covered, expiresField) {
		expires = params["expires"]
	}
	return checkAge(created, expires, now)
}

func cavageBase(m message, covered []string, params map[string]string) (string, error) {
	lines := make([]string, len(covered))
	for i, name := range covered {
		var value string
		switch name {
		case requestTarget:
			value = strings.ToLower(m.method) + " " + m.target
		case createdField, expiresField:
			value = params[strings.Trim(name, "()")]
		default:
			value = m.field(name)
		}
		if value == "" {
			return "", fmt.Errorf("%w: it covers %q, which is missing", ErrMalformed, name)
		}
		lines[i] = name + ": " + value
	}
	return strings.Join(lines, "\n"), nil
}
