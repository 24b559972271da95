package app

import (
	"context"
	"time"

	"auditorium/federation/feeds"
	"auditorium/federation/letters"
	"auditorium/federation/webhooks"
	"auditorium/governance/desk"
	"auditorium/governance/findings"
	"auditorium/governance/responses"
	"auditorium/internal/jobs"
	"auditorium/internal/outbound"
	"auditorium/models"
	"auditorium/web/deskpages"
	"auditorium/web/findingpages"
	"auditorium/web/studypages"
)

// Publishing is findings, and what practitioners do with them.
type Publishing struct {
	Findings  *findings.Service
	Responses *responses.Service
	Letters   *letters.Service
	Webhooks  *webhooks.Service
	Desk      *desk.Service
}

func (a *App) wirePublishing(context.Context) error {
	a.Findings = &findings.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy}
	a.Responses = &responses.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy, Findings: a.Findings}
	a.Desk = &desk.Service{DB: a.DB, Site: a.Site, Findings: a.Findings}
	jobs.Handle(a.Jobs, jobs.Records, a.Findings.Refresh)
	a.Jobs.Every(findings.RecountInterval, "announce the counts of large findings", a.Findings.Recount)
	a.wireWebhooks()
	return nil
}

func (a *App) wireWebhooks() {
	a.Webhooks = &webhooks.Service{
		DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy, Findings: a.Findings, Reach: outbound.PublicOnly,
		Client: outbound.Peers(outbound.Options{AllowPrivate: a.AllowPrivatePeers, RootCAs: a.PeerAuthorities}),
	}
	if a.AllowPrivatePeers {
		a.Webhooks.Reach = outbound.AlsoPrivate
	}
	jobs.Handle(a.Jobs, jobs.Records, a.Webhooks.Announce)
	jobs.Handle(a.Jobs, jobs.Network, a.Webhooks.Call)
	a.Jobs.Every(5*time.Second, "retry webhooks", a.Webhooks.Retry)
	a.Jobs.Every(time.Hour, "prune the logs of webhooks", a.Webhooks.Prune)
}

func (a *App) mountPublishing(to routers) {
	to.api.Findings(a.Findings)
	to.api.Exports(a.Findings)
	to.api.Responses(a.Responses)
	to.api.Webhooks(a.Webhooks)
	to.api.Desk(a.Desk)
	feeds.Feeds{Site: a.Site, Findings: a.Findings, Now: a.Clock.Now}.Routes(to.protocols)
	deskpages.Mount(to.pages, deskpages.Pages{
		Actor: a.Fediverse.Local.IRI(models.CommunityActor), Desk: a.Desk, Responses: a.Responses, Webhooks: a.Webhooks,
	})
	findingpages.Mount(to.pages, a.findingPages())
	a.mountLetters(to)
	a.mountDossier(to)
}

func (a *App) findingPages() findingpages.Pages {
	return findingpages.Pages{Studies: studypages.OfFinding(a.Studies), Findings: a.Findings, Responses: a.Responses, Letters: a.Letters, Panels: a.federationPanels()}
}
