// Package findingpages shows findings, local and received, and lends their rendering to other pages.
package findingpages

import (
	"net/http"

	"github.com/a-h/templ"

	"auditorium/federation/letters"
	"auditorium/governance/findings"
	"auditorium/governance/responses"
	"auditorium/models"
	"auditorium/web/page"
)

// Panel loads a part of a finding's page that another package draws. A nil component is left out.
type Panel func(r *page.Request, f findings.Finding) (templ.Component, error)

// Pages is what the pages are made from.
type Pages struct {
	Findings  *findings.Service
	Responses *responses.Service
	Letters   *letters.Service
	// Studies stands above the responses.
	Studies Panel
	// Panels stand below the finding, in this order.
	Panels []Panel
}

// Mount adds the pages.
func Mount(router *page.Router, p Pages) {
	router.Get("/findings", p.list)
	router.Get("/findings/:id", p.Show)
	router.PostFrom("/findings/:id/responses", p.respond, p.Show)
	router.Get("/responses/:id", p.toResponse)
	router.Post("/responses/:id/withdraw", p.withdrawResponse)
	router.Post("/responses/:id/ruling", p.rule)
	router.PostFrom("/responses/:id/answers", p.answer, p.showAroundResponse)
	router.Post("/answers/:id/withdraw", p.withdrawFollowup)
	router.PostFrom("/responses/:id/retests", p.retest, p.showAroundResponse)
	router.Post("/retests/:id/withdraw", p.withdrawFollowup)
}

func (p Pages) list(r *page.Request) error {
	filter := findings.ReadFilter(r.Query)
	found, err := p.Findings.Summaries(r.Context(), filter, r.Paging())
	if err != nil {
		return err
	}
	return r.Render(listPage(filter, found))
}

// Show renders the finding that the path parameter ":id" names.
func (p Pages) Show(r *page.Request) error { return p.show(r, r.ID()) }

func (p Pages) show(r *page.Request, id models.ID) error {
	finding, err := p.Findings.Outline(r.Context(), id)
	if models.IsKind(err, models.KindNotFound) {
		return p.missing(r, id)
	}
	if err != nil {
		return err
	}
	shown, err := partsOf(finding, r.Query)
	if err != nil {
		return err
	}
	if shown.reports.Items, err = p.Findings.WithEvidence(r.Context(), finding, shown.reports.Items...); err != nil {
		return err
	}
	finding = finding.Holding(shown.reports.Items)
	room, err := p.Responses.Workroom(r.Context(), r.Actor, id)
	if err != nil {
		return err
	}
	measured, err := p.Studies(r, finding)
	if err != nil {
		return err
	}
	panels := []templ.Component{measured, letterSection(finding, p.Letters.MayWrite(r.Context(), r.Actor)), responseSection(exchanges{finding, room})}
	for _, load := range p.Panels {
		panel, err := load(r, finding)
		if err != nil {
			return err
		}
		if panel != nil {
			panels = append(panels, panel)
		}
	}
	return r.Render(findingPage(finding, shown, panels))
}

func (p Pages) missing(r *page.Request, id models.ID) error {
	withdrawn, err := p.Findings.Withdrawn(r.Context(), id)
	switch {
	case err != nil:
		return err
	case withdrawn:
		return r.RenderStatus(http.StatusGone, withdrawnPage())
	}
	return models.NotFound()
}
