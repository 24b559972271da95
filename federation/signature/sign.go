// Package signature signs requests to other servers and verifies theirs.
//
// It signs by draft-cavage-http-signatures-12, which every peer reads, and verifies that and RFC 9421.
package signature

import (
	"crypto"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// Signer is a local actor's private key, with the id under which its public half is served.
type Signer struct {
	KeyID string
	Key   *rsa.PrivateKey
}

// Sign sets the Date and Signature headers, and Digest if the method has a body.
func (s Signer) Sign(request *http.Request, body []byte, now time.Time) error {
	covered := []string{requestTarget, "host", "date"}
	request.Header.Set("Date", now.UTC().Format(http.TimeFormat))
	if hasBody(request.Method) {
		sum := sha256.Sum256(body)
		request.Header.Set("Digest", "SHA-256="+base64.StdEncoding.EncodeToString(sum[:]))
		covered = append(covered, "digest")
	}
	m := message{method: request.Method, host: request.URL.Host, target: request.URL.RequestURI(), header: request.Header}
	base, err := cavageBase(m, covered, nil)
	if err != nil {
		return err
	}
	sum := sha256.Sum256([]byte(base))
	signed, err := rsa.SignPKCS1v15(nil, s.Key, crypto.SHA256, sum[:])
	if err != nil {
		return fmt.Errorf("signing with %s: %w", s.KeyID, err)
	}
	request.Header.Set("Signature", fmt.Sprintf(`keyId=%q,algorithm="rsa-sha256",headers=%q,signature=%q`,
		s.KeyID, strings.Join(covered, " "), base64.StdEncoding.EncodeToString(signed)))
	return nil
}

func hasBody(method string) bool { return method != http.MethodGet && method != http.MethodHead }
