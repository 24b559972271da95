// Package page carries a browser's request to a handler and back, so that a handler only decodes, calls one service
// and renders. Every route made here identifies its caller, sets the security headers and, unless it is a GET, refuses
// forged and oversize requests, and carries out a form once however often it is sent. Package ui shows a whole page.
package page

import (
	"context"
	"log/slog"
	"net/http"
	"net/url"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"auditorium/internal/once"
	"auditorium/models"
	"auditorium/web/static"
)

// Config is what pages need from the rest of the instance.
type Config struct {
	// URL is the instance's public address.
	URL *url.URL
	// Identify finds who holds a login secret. An empty or unknown one gives a visitor.
	Identify func(ctx context.Context, loginSecret string) (models.Actor, error)
	// Frame gives what the header of a page shows.
	Frame  func(ctx context.Context, actor models.Actor) (models.Frame, error)
	Now    func() time.Time
	Logger *slog.Logger
	// Submissions keeps a form that is sent twice from being carried out twice.
	Submissions *once.Store
	// Banner, if set, stands above every page.
	Banner templ.Component
}

// Handler answers a request. A models.Error that it returns is shown to the person; any other is logged as a fault.
type Handler func(r *Request) error

// Router adds pages to an echo server. Paths are echo's: "/reports/:id".
type Router struct {
	echo    *echo.Echo
	config  Config
	cookies cookieJar
	origins *http.CrossOriginProtection
}

// NewRouter also serves the static assets, and the page for an address that leads nowhere.
func NewRouter(e *echo.Echo, config Config) *Router {
	router := &Router{echo: e, config: config, cookies: newCookieJar(config.URL), origins: http.NewCrossOriginProtection()}
	e.GET(static.Prefix+"*", echo.WrapHandler(http.HandlerFunc(static.Serve)))
	e.RouteNotFound("/*", router.Adapt(func(*Request) error { return models.NotFound() }))
	return router
}

// Get adds a page. Its handler must change nothing that matters, since other sites can cause a GET.
func (rt *Router) Get(path string, show Handler, middleware ...echo.MiddlewareFunc) {
	rt.echo.Match([]string{http.MethodGet, http.MethodHead}, path, rt.Adapt(show), middleware...)
}

// Post adds an action that has no fields to correct. A refusal gets a page of its own.
func (rt *Router) Post(path string, submit Handler) { rt.PostFrom(path, submit, nil) }

// PostFrom adds the action of a form that show renders. If submit returns a refusal, show runs again with this route's
// path parameters, and the form holds what was typed and what was wrong.
func (rt *Router) PostFrom(path string, submit, show Handler) {
	rt.post(path, (*Request).readForm, submit, show)
}

// Form adds a page and the action of its form at one path.
func (rt *Router) Form(path string, show, submit Handler) {
	rt.Get(path, show)
	rt.PostFrom(path, submit, show)
}

// Upload is PostFrom for a multipart form of up to limit bytes, whose files submit reads from Request.Files as they
// arrive. Only those who are signed in can upload.
func (rt *Router) Upload(path string, limit int64, submit, show Handler) {
	rt.post(path, func(r *Request) error { return r.beginUpload(limit) }, submit, show)
}

// Adapt turns the handler of a GET into echo's kind, for a route that is shared with something other than pages.
func (rt *Router) Adapt(handle Handler) echo.HandlerFunc {
	return func(c echo.Context) error {
		setSecurityHeaders(c.Response().Header(), rt.cookies.secure)
		r := &Request{router: rt, echo: c, status: http.StatusOK}
		if err := r.run(handle); err != nil {
			return r.fail(err)
		}
		return nil
	}
}

func (rt *Router) post(path string, read, submit, show Handler) {
	rt.echo.POST(path, rt.Adapt(func(r *Request) error {
		if rt.origins.Check(r.HTTP()) != nil {
			return models.Forbidden(models.Msg("page.cross_origin"))
		}
		if err := read(r); err != nil {
			return err
		}
		if err := r.checkToken(); err != nil {
			return r.repeatAcrossSignIn(err)
		}
		return r.submitOnce(submit, show)
	}))
}

// SignedIn sends visitors to sign in before they reach a page that calls no service, such as an empty form.
func SignedIn(handle Handler) Handler {
	return func(r *Request) error {
		if !r.Actor.SignedIn() {
			return models.Unauthenticated()
		}
		return handle(r)
	}
}
