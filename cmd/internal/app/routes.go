package app

import (
	"context"
	"net/http"
	"net/url"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"auditorium/api"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/web/page"
)

// DemoParts is what the demo adds to an instance.
type DemoParts struct {
	Banner templ.Component
	Mount  func(a *App, pages *page.Router)
}

// routers are those to which each part adds its routes.
type routers struct {
	pages *page.Router
	api   *api.Server
	// protocols is for routes that are neither pages nor the API.
	protocols *echo.Echo
}

// Handler is every route of the instance.
func (a *App) Handler() (*echo.Echo, error) {
	site, err := url.Parse(string(a.Site))
	if err != nil {
		return nil, err
	}
	e := echo.New()
	a.guard(e)
	a.cachePublicRoutes(e)
	e.Use(withKeyring)
	e.Match([]string{http.MethodGet, http.MethodHead}, "/healthz", a.health)
	pages := page.Config{URL: site, Identify: a.identify(models.LoginBrowser), Frame: a.Members.Frame, Now: a.Clock.Now, Logger: a.Log}
	pages.Submissions = a.Submissions
	if a.Demo != nil {
		pages.Banner = a.Demo.Banner
	}
	to := routers{pages: page.NewRouter(e, pages), api: api.New(e, a.Site, Version(), a.identify(models.LoginToken), a.Submissions, a.Log), protocols: e}
	for _, mount := range []func(routers){
		a.mountCommunity, a.mountReporting, a.mountDescribing, a.mountSheets, a.mountWorkbench, a.mountConversing,
		a.mountPublishing, a.mountDeciding, a.mountModerating, a.mountFederating, a.mountOperating, a.mountLock,
	} {
		mount(to)
	}
	if a.Demo != nil {
		a.Demo.Mount(a, to.pages)
	}
	return e, nil
}

func (a *App) identify(kind models.LoginKind) func(context.Context, string) (models.Actor, error) {
	return func(ctx context.Context, secret string) (models.Actor, error) {
		return a.Accounts.Identify(ctx, kind, secret)
	}
}

func (a *App) health(c echo.Context) error {
	if _, err := database.Instance(a.DB.Read(c.Request().Context())); err != nil {
		return c.String(http.StatusServiceUnavailable, "the database does not answer\n")
	}
	return c.String(http.StatusOK, "ok\n")
}
