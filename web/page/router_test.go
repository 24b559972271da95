package page_test

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"auditorium/internal/i18n"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

func TestOnlyAFormThatThisBrowserWasGivenIsAccepted(t *testing.T) {
	s := newSite(t)
	s.Post("/note", func(r *page.Request) error { return r.Redirect("/note") })
	assert.Equal(t, http.StatusForbidden, s.post(url.Values{}).status, "no cookie and no token")

	visitors := s.fill("/note", "my words")
	assert.Equal(t, http.StatusSeeOther, s.post(visitors).status)
	assert.Equal(t, http.StatusSeeOther, s.post(url.Values{}, page.TokenHeader, visitors.Get(ui.TokenField)).status)
	assert.Equal(t, http.StatusForbidden, s.post(url.Values{}).status, "no token")

	crossSite := s.post(visitors, "Sec-Fetch-Site", "cross-site")
	assert.Equal(t, http.StatusForbidden, crossSite.status)
	assert.NotContains(t, crossSite.body, "my words")

	s.get("/as/ada")
	adas := s.fill("/note", "my words")
	assert.Equal(t, http.StatusForbidden, s.post(visitors).status, "a token from before signing in")
	assert.Equal(t, http.StatusSeeOther, s.post(adas).status)

	s.get("/as/expired")
	late := s.post(adas)
	assert.Equal(t, http.StatusForbidden, late.status)
	assert.Contains(t, late.body, "my words", "writing outlives the login")
	assert.Contains(t, late.body, "/sign-in?next=%2Fnote")
}

func TestARefusalShowsThePageThatTheFormWasOn(t *testing.T) {
	s := newSite(t)
	s.PostFrom("/note", func(*page.Request) error {
		return models.RateLimited(models.Msg("error.required"), 1500*time.Millisecond)
	}, showNote)
	got := s.post(s.fill("/note?topic=diet", "<my words>"))
	assert.Equal(t, http.StatusTooManyRequests, got.status)
	assert.Equal(t, "2", got.header.Get("Retry-After"))
	assert.Contains(t, got.body, "Text about diet")
	assert.Contains(t, got.body, "&lt;my words&gt;</textarea>")
	assert.Contains(t, got.body, "This cannot be left empty.")
}

func TestWritingSurvivesWhenItsFormIsGone(t *testing.T) {
	s := newSite(t)
	gone := func(*page.Request) error { return models.NotFound() }
	s.PostFrom("/note", gone, gone)
	got := s.post(s.fill("/note", "my words"))
	assert.Equal(t, http.StatusNotFound, got.status)
	assert.Contains(t, got.body, "my words")
}

func TestErrorPages(t *testing.T) {
	s := newSite(t)
	m := models.Msg("error.required")
	for status, err := range map[int]error{
		403: models.Forbidden(m), 404: models.NotFound(), 409: models.Conflict(m), 413: models.TooLarge(m),
		422: models.Invalid("text", m), 429: models.RateLimited(m, 0), 503: models.Unavailable(m), 500: errors.New("internal detail"),
	} {
		s.Get("/fail", func(r *page.Request) error {
			return r.Download("a.csv", "text/csv", func(io.Writer) error { return err })
		})
		got := s.get("/fail")
		assert.Equal(t, status, got.status)
		assert.Contains(t, got.header.Get("Content-Type"), "text/html")
		assert.Empty(t, got.header.Get("Content-Disposition"))
		assert.NotContains(t, got.body, "internal detail")
		assert.NotContains(t, got.body, i18n.MissingMark)
	}
	s.Get("/mine", page.SignedIn(showNote))
	assert.Equal(t, "/sign-in?next=%2Fmine%3Fa%3D1", s.get("/mine?a=1").header.Get("Location"))
}

func TestRedirectsStayOnThisInstance(t *testing.T) {
	s := newSite(t)
	s.Get("/go", func(r *page.Request) error { return r.Redirect(r.Query("next")) })
	location := func(next string) string { return s.get("/go?next=" + url.QueryEscape(next)).header.Get("Location") }
	assert.Equal(t, "/reports?tag=a#top", location("/reports?tag=a#top"))
	for _, next := range []string{"", "//other.example", `/\other.example`, "/\t/other.example", "https://other.example", "javascript:x"} {
		assert.Equal(t, "/", location(next), next)
	}
}

func TestHeaders(t *testing.T) {
	s := newSite(t)
	public := s.get("/nowhere")
	assert.Contains(t, public.header.Get("Content-Security-Policy"), "default-src 'none'")
	assert.Empty(t, public.header.Get("Set-Cookie"), "a reader gets no cookie")
	assert.Equal(t, http.StatusOK, s.send(http.MethodHead, "/note", nil).status)
	assert.Contains(t, s.get("/as/ada").header.Get("Set-Cookie"), "HttpOnly; SameSite=Lax")
	assert.Equal(t, "no-store", s.get("/nowhere").header.Get("Cache-Control"))
}

func TestBadBodiesAreRefused(t *testing.T) {
	s := newSite(t)
	s.Post("/note", showNote)
	post := func(body io.Reader) answer {
		return s.send(http.MethodPost, "/note", body, "Content-Type", "application/x-www-form-urlencoded")
	}
	assert.Equal(t, http.StatusUnprocessableEntity, post(strings.NewReader("text=%zz")).status)
	ofUnknownLength := io.MultiReader(strings.NewReader(strings.Repeat("a", 12<<20+1)))
	got := post(ofUnknownLength)
	assert.Equal(t, http.StatusRequestEntityTooLarge, got.status)
	assert.Contains(t, got.body, "12 MB")
}

func TestParametersAreDecodedOnce(t *testing.T) {
	s := newSite(t)
	s.Get("/tags/:tag", func(r *page.Request) error { return r.Echo().String(http.StatusOK, r.Param("tag")) })
	for _, tag := range []string{"a/b c", "100%25", "残疾", "a,b"} {
		assert.Equal(t, tag, s.get("/tags/"+url.PathEscape(tag)).body)
	}
	assert.Empty(t, s.get("/tags/%00").body)
}
