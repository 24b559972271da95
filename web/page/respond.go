package page

import (
	"bytes"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"

	"auditorium/internal/edge"
	"auditorium/models"
	"auditorium/web/ui"
)

// Render answers with a page, or with a part of one for a script. Nothing is sent unless all of it renders.
func (r *Request) Render(component templ.Component) error {
	frame, err := r.router.config.Frame(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	return r.render(frame, component)
}

// RenderStatus is Render with a status other than 200, such as 410 for what was withdrawn.
func (r *Request) RenderStatus(status int, component templ.Component) error {
	r.status = status
	return r.Render(component)
}

// Redirect sends the browser to a path on this instance. Any other address leads home.
func (r *Request) Redirect(path string) error {
	return r.echo.Redirect(http.StatusSeeOther, localPath(path))
}

// Done is Redirect with a sentence, shown on the next page, that confirms what was done.
func (r *Request) Done(path string, key models.Key, namesAndTexts ...string) error {
	return r.DoneWith(path, models.Msg(key, namesAndTexts...))
}

// DoneWith is Done for a message with a count or phrases.
func (r *Request) DoneWith(path string, flash models.Message) error {
	if err := r.setFlash(flash); err != nil {
		return err
	}
	return r.Redirect(path)
}

// Referrer is the page on this instance that the request came from, or else fallback.
func (r *Request) Referrer(fallback string) string {
	if from := r.Form(ui.PageField); from != "" {
		return localPath(from)
	}
	from, err := url.Parse(r.HTTP().Referer())
	if err != nil || from.Host != r.HTTP().Host && from.Host != r.router.config.URL.Host {
		return fallback
	}
	return localPath(from.RequestURI())
}

// Next is the page on this instance that the query parameter "next" names, or else fallback.
func (r *Request) Next(fallback string) string {
	if next := r.Query("next"); next != "" {
		return localPath(next)
	}
	return fallback
}

// AbsoluteURL is the public address of a path, for a link that will be copied elsewhere.
func (r *Request) AbsoluteURL(path string) string {
	return strings.TrimSuffix(r.router.config.URL.String(), "/") + path
}

// Download answers with a file to save. Until write has written something, it can still return a refusal.
func (r *Request) Download(filename, mediaType string, write func(io.Writer) error) error {
	header := r.echo.Response().Header()
	header.Set("Content-Type", mediaType)
	header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": filename}))
	err := write(r.echo.Response())
	if err != nil {
		header.Del("Content-Disposition")
	}
	return err
}

func (r *Request) render(frame models.Frame, component templ.Component) error {
	config := r.router.config
	ctx := ui.WithVisit(r.Context(), ui.Visit{
		Actor: r.Actor, Frame: frame, URL: *r.pageURL(), Now: config.Now(), Banner: config.Banner,
		Flash: r.takeFlash(), Token: r.issueToken, Refusal: r.refusal, Typed: r.form, Unsaved: r.status >= http.StatusBadRequest,
	})
	var html bytes.Buffer
	if err := component.Render(ctx, &html); err != nil {
		return err
	}
	r.echo.Response().Header().Set("Content-Type", "text/html; charset=utf-8")
	r.echo.Response().Header().Add("Vary", "Accept-Encoding")
	// How well a page compresses can betray its private text to a site that chooses part of the address (BREACH).
	if from := r.HTTP().Header.Get("Sec-Fetch-Site"); edge.AcceptsGzip(r.HTTP()) && (!r.Actor.SignedIn() || from == "same-origin" || from == "none") {
		r.echo.Response().Header().Set("Content-Encoding", "gzip")
		return r.echo.HTMLBlob(r.status, edge.Gzip(html.Bytes()))
	}
	return r.echo.HTMLBlob(r.status, html.Bytes())
}

// localPath refuses whatever a browser could read as another site's address: "//host", "/\host", "/<tab>/host".
func localPath(path string) string {
	_, err := url.Parse(path) // It fails on control characters.
	if err != nil || !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") || strings.Contains(path, `\`) {
		return "/"
	}
	return path
}
