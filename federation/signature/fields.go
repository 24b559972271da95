package signature

import (
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// split cuts a header at each separator outside quotes, and trims the parts. There is always at least one.
func split(header string, separator byte) []string {
	var parts []string
	start, quoted := 0, false
	for i := 0; i < len(header); i++ {
		switch c := header[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case c == separator && !quoted:
			parts = append(parts, strings.TrimSpace(header[start:i]))
			start = i + 1
		}
	}
	return append(parts, strings.TrimSpace(header[start:]))
}

// parameters reads name=value pairs, with names in lower case and values unquoted.
func parameters(pairs []string) (map[string]string, error) {
	params := make(map[string]string, len(pairs))
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		name, value = strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(value)
		if _, repeated := params[name]; repeated {
			return nil, fmt.Errorf("%w: %q is given twice", ErrMalformed, name)
		}
		if strings.HasPrefix(value, `"`) {
			var err error
			if value, err = strconv.Unquote(value); err != nil {
				return nil, fmt.Errorf("%w: the quotes of %q do not match", ErrMalformed, name)
			}
		}
		params[name] = value
	}
	return params, nil
}

// checkDigest ties a body to the signature, through Digest (RFC 3230) or Content-Digest (RFC 9530).
func checkDigest(m message, covered []string) error {
	if !hasBody(m.method) {
		return nil
	}
	if err := requireCovered(covered, []string{"digest", "content-digest"}); err != nil {
		return err
	}
	header := "digest"
	if slices.Contains(covered, "content-digest") {
		header = "content-digest"
	}
	digests, err := parameters(split(m.field(header), ','))
	if err != nil {
		return err
	}
	var claimed string
	var actual []byte
	switch {
	case digests["sha-256"] != "":
		sum := sha256.Sum256(m.body)
		claimed, actual = digests["sha-256"], sum[:]
	case digests["sha-512"] != "":
		sum := sha512.Sum512(m.body)
		claimed, actual = digests["sha-512"], sum[:]
	default:
		return fmt.Errorf("%w: it needs SHA-256 or SHA-512", ErrDigest)
	}
	if strings.Trim(claimed, ":") != base64.StdEncoding.EncodeToString(actual) {
		return ErrDigest
	}
	return nil
}
