package signature_test

import (
	"crypto"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/go-fed/httpsig"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/federation/signature"
	"auditorium/internal/testenv"
)

const inbox = "https://here.example/inbox"

var (
	here = &url.URL{Scheme: "https", Host: "here.example"}
	body = []byte(`{"type":"Follow"}`)
)

func newSigner(t testing.TB) signature.Signer {
	key, err := rsa.GenerateKey(rand.Reader, signature.KeyBits)
	require.NoError(t, err)
	return signature.Signer{KeyID: "https://there.example/actor#main-key", Key: key}
}

func signed(t testing.TB, signer signature.Signer, method, target string, at time.Time) *http.Request {
	request := httptest.NewRequestWithContext(t.Context(), method, target, nil)
	require.NoError(t, signer.Sign(request, body, at))
	return request
}

func verify(request *http.Request, key crypto.PublicKey) error {
	claim, err := signature.Read(request, body, here, time.Now())
	if err != nil {
		return err
	}
	return claim.Verify(key)
}

func TestAnotherLibraryAgrees(t *testing.T) {
	signer := newSigner(t)
	for _, method := range []string{http.MethodGet, http.MethodPost} {
		theirs, err := httpsig.NewVerifier(signed(t, signer, method, inbox+"?page=2", time.Now()))
		require.NoError(t, err)
		assert.Equal(t, signer.KeyID, theirs.KeyId())
		require.NoError(t, theirs.Verify(signer.Key.Public(), httpsig.RSA_SHA256))
	}

	for covered, want := range map[string]error{
		"(request-target) host date digest":                nil,
		"(request-target) (created) (expires) host digest": nil,
		"date":                         signature.ErrUncovered,
		"(request-target) host date":   signature.ErrUncovered,
		"(request-target) host digest": signature.ErrUncovered,
		"(request-target) date digest": signature.ErrUncovered,
		"host date digest":             signature.ErrUncovered,
	} {
		theirs, _, err := httpsig.NewSigner([]httpsig.Algorithm{httpsig.RSA_SHA256}, httpsig.DigestSha256, strings.Fields(covered), httpsig.Signature, 60)
		require.NoError(t, err)
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, inbox, nil)
		request.Header.Set("Host", here.Host)
		request.Header.Set("Date", time.Now().UTC().Format(http.TimeFormat))
		require.NoError(t, theirs.SignRequest(signer.Key, signer.KeyID, request, body))
		assert.ErrorIs(t, verify(request, signer.Key.Public()), want, covered)
	}
}

func TestVerify(t *testing.T) {
	signer := newSigner(t)
	rewrite := func(from, to string) func(*http.Request) {
		return func(r *http.Request) {
			r.Header.Set("Signature", strings.ReplaceAll(r.Header.Get("Signature"), from, to))
		}
	}
	for name, test := range map[string]struct {
		target string
		age    time.Duration
		change func(*http.Request)
		want   error
	}{
		"percent-encoded path": {target: inbox + "/a%2Fb%20c"},
		"spaces after commas":  {change: rewrite(`",`, `", `)},
		"hs2019":               {change: rewrite("rsa-sha256", "hs2019")},
		"host rewritten":       {change: func(r *http.Request) { r.Host = "127.0.0.1:8080" }},
		"query not signed":     {change: func(r *http.Request) { r.URL.RawQuery = "page=2" }},
		"an hour old":          {age: time.Hour},
		"older":                {age: 66 * time.Minute, want: signature.ErrStale},
		"from the future":      {age: -62 * time.Minute, want: signature.ErrStale},
		"expiry not covered":   {age: 2 * time.Hour, change: rewrite("keyId", "expires=99999999999,keyId"), want: signature.ErrStale},
		"for another server":   {target: "https://elsewhere.example/inbox", want: signature.ErrMismatch},
		"unsigned":             {change: func(r *http.Request) { r.Header.Del("Signature") }, want: signature.ErrUnsigned},
		"weak digest":          {change: func(r *http.Request) { r.Header.Set("Digest", "MD5=AAAA") }, want: signature.ErrDigest},
		"shared secret":        {change: rewrite("rsa-sha256", "hmac-sha256"), want: signature.ErrMalformed},
		"two key ids":          {change: rewrite("keyId", `keyId="other",keyId`), want: signature.ErrMalformed},
	} {
		if test.target == "" {
			test.target = inbox
		}
		request := signed(t, signer, http.MethodPost, test.target, time.Now().Add(-test.age))
		if test.change != nil {
			test.change(request)
		}
		assert.ErrorIs(t, verify(request, signer.Key.Public()), test.want, name)
	}
	assert.ErrorIs(t, verify(signed(t, signer, http.MethodPost, inbox, time.Now()), newSigner(t).Key.Public()), signature.ErrMismatch)
}

func TestRFC9421WithEd25519(t *testing.T) {
	public, private, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	input := fmt.Sprintf(`("@method" "@authority" "@path");keyid="a;b,c";created=%d`, time.Now().Unix())
	base := "\"@method\": GET\n\"@authority\": here.example\n\"@path\": /inbox\n\"@signature-params\": " + input
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, inbox, nil)
	request.Header.Set("Signature-Input", "own="+input+`, proxy=("@method");created=1`)
	request.Header.Set("Signature", "proxy=:AAAA:, own=:"+base64.StdEncoding.EncodeToString(ed25519.Sign(private, []byte(base)))+":")
	require.NoError(t, verify(request, public))

	request.Method = http.MethodPost
	assert.ErrorIs(t, verify(request, public), signature.ErrUncovered, "a body needs a digest")
}

func TestPublicKeys(t *testing.T) {
	public := &newSigner(t).Key.PublicKey
	pkix, err := signature.PEM(public)
	require.NoError(t, err)
	pkcs1 := pem.EncodeToMemory(&pem.Block{Type: "RSA PUBLIC KEY", Bytes: x509.MarshalPKCS1PublicKey(public)})
	for _, text := range []string{pkix, string(pkcs1), strings.ReplaceAll(pkix, "\n", "\r\n"), signature.Multikey(public)} {
		parsed, err := signature.ParsePublicKey(text)
		require.NoError(t, err)
		assert.True(t, public.Equal(parsed))
	}
	assert.True(t, strings.HasPrefix(signature.Multikey(public), "z4MX"), "the prefix of every 2048-bit RSA did:key")

	edwards, err := signature.ParsePublicKey("z6MkrJVnaZkeFzdQyMZu1cgjg7k1pZZ6pvBQ7XJPt4swbTQ2")
	require.NoError(t, err)
	assert.IsType(t, ed25519.PublicKey{}, edwards)

	weak, err := rsa.GenerateKey(rand.Reader, 1024)
	require.NoError(t, err)
	for _, text := range []string{"", "z", "z0", "not a key", signature.Multikey(&weak.PublicKey)} {
		_, err := signature.ParsePublicKey(text)
		assert.ErrorIs(t, err, signature.ErrKey, text)
	}
}

// FuzzRead shows that no headers pass for a key whose owner signed nothing.
func FuzzRead(f *testing.F) {
	seed := signed(f, newSigner(f), http.MethodPost, inbox, time.Now())
	digest, key := seed.Header.Get("Digest"), newSigner(f).Key.Public()
	f.Add(seed.Header.Get("Signature"), "", digest)
	f.Add("s=:AAAA:", fmt.Sprintf(`s=("@method" "@target-uri" "digest");keyid="k";created=%d`, time.Now().Unix()), digest)
	f.Add(`keyId="\`, `=(";`, "=,=")
	f.Fuzz(func(t *testing.T, value, input, digest string) {
		request := seed.Clone(t.Context())
		request.Header.Set("Signature", value)
		request.Header.Set("Signature-Input", input)
		request.Header.Set("Digest", digest)
		testenv.InProportion(t, len(value)+len(input)+len(digest), 500, func() { require.Error(t, verify(request, key)) })
	})
}
