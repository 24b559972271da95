// Package findingpages shows findings, local and received, and lends their rendering to other pages.
package findingpages

import (
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"auditorium/governance/findings"
	"auditorium/models"
	"auditorium/web/page"
)

// Panel loads a part of a finding's page that another package draws. A nil component is left out.
type Panel func(r *page.Request, f findings.Finding) (templ.Component, error)

// Pages is what the pages are made from.
type Pages struct {
	Findings *findings.Service
	// Panels stand below the finding, in this order.
	Panels []Panel
	// Negotiate, if set, answers those who ask for a finding in another format than HTML.
	Negotiate echo.MiddlewareFunc
}

// Mount adds the pages.
func Mount(router *page.Router, p Pages) {
	var middleware []echo.MiddlewareFunc
	if p.Negotiate != nil {
		middleware = append(middleware, p.Negotiate)
	}
	router.Get("/findings", p.list)
	router.Get("/findings/:id", p.Show, middleware...)
}

func (p Pages) list(r *page.Request) error {
	filter := findings.Filter{Origin: r.Query("origin")}
	found, err := p.Findings.List(r.Context(), filter, r.Paging())
	if err != nil {
		return err
	}
	return r.Render(listPage(filter, found))
}

// Show renders the finding that the path parameter ":id" names.
func (p Pages) Show(r *page.Request) error {
	finding, err := p.Findings.Get(r.Context(), r.ID())
	if models.IsKind(err, models.KindNotFound) {
		return p.missing(r)
	}
	if err != nil {
		return err
	}
	var panels []templ.Component
	for _, load := range p.Panels {
		panel, err := load(r, finding)
		if err != nil {
			return err
		}
		if panel != nil {
			panels = append(panels, panel)
		}
	}
	return r.Render(findingPage(finding, panels))
}

func (p Pages) missing(r *page.Request) error {
	withdrawn, err := p.Findings.Withdrawn(r.Context(), r.ID())
	switch {
	case err != nil:
		return err
	case withdrawn:
		return r.RenderStatus(http.StatusGone, withdrawnPage())
	}
	return models.NotFound()
}
