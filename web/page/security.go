package page

import (
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"strings"

	"auditorium/models"
	"auditorium/web/ui"
)

// TokenHeader carries the CSRF token of a script's request that has no form. Any form on the page holds one.
const TokenHeader = "X-CSRF-Token"

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; " +
	"connect-src 'self'; manifest-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"

func setSecurityHeaders(header http.Header, secure bool) {
	header.Set("Content-Security-Policy", contentSecurityPolicy)
	header.Set("Cross-Origin-Opener-Policy", "same-origin")
	header.Set("Permissions-Policy", "camera=(), geolocation=(), microphone=()")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	// Consent can be withdrawn at any moment, so even a public page is asked for anew each time.
	header.Set("Cache-Control", "no-cache")
	header.Add("Vary", "Accept-Language, Cookie")
	if secure {
		header.Set("Strict-Transport-Security", "max-age=31536000")
	}
}

func (r *Request) forbidStoring() { r.echo.Response().Header().Set("Cache-Control", "no-store") }

// issueToken proves that a form came from a page that this browser was given. It is keyed by a secret in a cookie, so
// any process can check it, and salted, so that compression cannot reveal it and each drawing of a page has its own.
func (r *Request) issueToken() string {
	if r.tokenKey() == "" {
		r.visitorSecret = rand.Text()
		r.setCookie(visitorCookie, r.visitorSecret)
	}
	r.forbidStoring()
	if r.token == "" {
		r.token = signToken(r.tokenKey(), rand.Text())
	}
	return r.token
}

func (r *Request) checkToken() error {
	if !r.tokenSignedBy(r.tokenKey()) {
		return models.Forbidden(models.Msg("page.stale_form"))
	}
	return nil
}

func (r *Request) sentToken() string {
	return cmp.Or(r.HTTP().Header.Get(TokenHeader), r.Form(ui.TokenField))
}

func (r *Request) tokenSignedBy(key string) bool {
	salt, _, _ := strings.Cut(r.sentToken(), ".")
	return key != "" && hmac.Equal([]byte(r.sentToken()), []byte(signToken(key, salt)))
}

func (r *Request) tokenKey() string {
	return cmp.Or(r.loginSecret, r.visitorSecret, r.router.cookies.read(r.HTTP(), visitorCookie))
}

func signToken(key, salt string) string {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(salt))
	return salt + "." + base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}
