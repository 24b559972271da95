package page

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/url"
	"time"

	"auditorium/models"
)

// cookie is a purpose for which the browser keeps a value.
type cookie struct {
	name string
	// lifetime is zero for a cookie that ends when the browser closes.
	lifetime time.Duration
}

var (
	// The server decides when a login ends, so its cookie asks for the longest life that browsers allow.
	loginCookie    = cookie{name: "login", lifetime: 400 * 24 * time.Hour}
	visitorCookie  = cookie{name: "visitor"}
	languageCookie = cookie{name: "language", lifetime: loginCookie.lifetime}
	flashCookie    = cookie{name: "flash", lifetime: time.Minute}
)

type cookieJar struct {
	prefix string
	secure bool
}

func newCookieJar(instance *url.URL) cookieJar {
	// Browsers share cookies among the ports of a host, so instances that run side by side need different names.
	jar := cookieJar{prefix: "auditorium" + instance.Port() + "_", secure: instance.Scheme == "https"}
	if jar.secure {
		jar.prefix = "__Host-" + jar.prefix
	}
	return jar
}

func (j cookieJar) read(r *http.Request, c cookie) string {
	found, err := r.Cookie(j.prefix + c.name)
	if err != nil {
		return ""
	}
	return found.Value
}

// setCookie stores a value, or removes the cookie when the value is empty.
func (r *Request) setCookie(c cookie, value string) {
	jar, maxAge := r.router.cookies, int(c.lifetime.Seconds())
	if value == "" {
		maxAge = -1
	}
	r.forbidStoring()
	r.echo.SetCookie(&http.Cookie{
		Name: jar.prefix + c.name, Value: value, Path: "/", MaxAge: maxAge,
		HttpOnly: true, Secure: jar.secure, SameSite: http.SameSiteLaxMode,
	})
}

// SignIn makes the browser keep a login secret, and goes on as its holder.
func (r *Request) SignIn(loginSecret string) error {
	actor, err := r.router.config.Identify(r.Context(), loginSecret)
	if err != nil {
		return err
	}
	r.loginSecret = loginSecret
	r.setCookie(loginCookie, loginSecret)
	r.become(actor)
	return nil
}

// SignOut makes the browser forget its login secret, and the drafts that it kept, and goes on as a visitor.
func (r *Request) SignOut() error {
	r.echo.Response().Header().Set("Clear-Site-Data", `"storage"`)
	return r.SignIn("")
}

func (r *Request) setFlash(flash models.Message) error {
	encoded, err := json.Marshal(flash)
	if err != nil {
		return err
	}
	r.setCookie(flashCookie, base64.RawURLEncoding.EncodeToString(encoded))
	return nil
}

func (r *Request) takeFlash() models.Message {
	value := r.router.cookies.read(r.HTTP(), flashCookie)
	// What a script fetches is not a page that anyone reads, so it leaves the message for the next one.
	if value == "" || r.HTTP().Header.Get("Sec-Fetch-Dest") == "empty" {
		return models.Message{}
	}
	r.setCookie(flashCookie, "")
	var flash models.Message
	if encoded, err := base64.RawURLEncoding.DecodeString(value); err != nil || json.Unmarshal(encoded, &flash) != nil {
		return models.Message{}
	}
	return flash
}
