// Package deskpages is the practitioner's side: the desk, each system's record, the ways to subscribe, and webhooks.
package deskpages

import (
	"auditorium/federation/webhooks"
	"auditorium/governance/desk"
	"auditorium/governance/findings"
	"auditorium/governance/responses"
	"auditorium/models"
	"auditorium/web/page"
)

// Pages is what the pages are made from.
type Pages struct {
	// Actor is the address by which another instance subscribes to this community.
	Actor     string
	Desk      *desk.Service
	Responses *responses.Service
	Webhooks  *webhooks.Service
}

// Mount adds the pages.
func Mount(router *page.Router, p Pages) {
	router.Get(models.DeskPath, p.desk)
	router.Get(models.DeskTablePath, p.table)
	router.PostFrom(bulkPath, p.changeMany, p.table)
	router.Form(models.DeskFindingPath(":id"), p.workpaper, p.changeOne)
	router.Post("/desk/seen", p.markSeen)
	router.PostFrom("/desk/filters", p.saveFilter, p.desk)
	router.Post("/desk/filters/:id/delete", p.discardFilter)

	router.Get("/systems", p.systems)
	router.Get("/systems/:id", p.system)
	router.Get("/practitioners", p.practitioners)

	router.Form("/webhooks", p.webhooks, p.addWebhook)
	router.Get("/webhooks/:id", p.webhook)
	router.PostFrom("/webhooks/:id/test", p.testWebhook, p.webhook)
	router.Post("/webhooks/:id/delete", p.deleteWebhook)
}

func (p Pages) desk(r *page.Request) (err error) {
	view := deskView{query: desk.Query{Filter: findings.ReadFilter(r.Query), OnlyNew: r.Query("new") == "true", Paging: r.Paging()}}
	if view.Desk, err = p.Desk.Visit(r.Context(), r.Actor, view.query); err != nil {
		return err
	}
	if r.Actor.SignedIn() {
		if view.saved, err = p.Desk.Saved(r.Context(), r.Actor); err != nil {
			return err
		}
	}
	return r.Render(deskPage(view))
}

func (p Pages) markSeen(r *page.Request) error {
	until, err := findings.ParseTime("until", r.Form("until"))
	if err != nil {
		return err
	}
	if err := p.Desk.MarkSeen(r.Context(), r.Actor, desk.Mark{Until: until}); err != nil {
		return err
	}
	return r.Done(findings.ReadFilter(r.Query).On(models.DeskPath), "desk.seen.done")
}

func (p Pages) saveFilter(r *page.Request) error {
	saved, err := p.Desk.Save(r.Context(), r.Actor, desk.Naming{Name: r.Form("name"), Filter: findings.ParseFilter(r.Form("filter"))})
	if err != nil {
		return err
	}
	return r.Done(saved.Filter.On(models.DeskPath), "desk.saved.done")
}

func (p Pages) discardFilter(r *page.Request) error {
	if err := p.Desk.Discard(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done(r.Referrer(models.DeskPath), "desk.saved.removed")
}

func (p Pages) systems(r *page.Request) error {
	systems, err := p.Desk.Systems(r.Context(), r.Paging())
	if err != nil {
		return err
	}
	return r.Render(systemsPage(systems))
}

func (p Pages) system(r *page.Request) error {
	record, err := p.Desk.System(r.Context(), r.Param("id"), r.Paging())
	if err != nil {
		return err
	}
	return r.Render(systemPage(record))
}

func (p Pages) practitioners(r *page.Request) error {
	filter := findings.ReadFilter(r.Query)
	if err := filter.Check(); err != nil {
		return err
	}
	speakers, err := p.Responses.Speakers(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	return r.Render(practitionersPage(filter, speakers, p.Actor, r.AbsoluteURL))
}
