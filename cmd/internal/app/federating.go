package app

import (
	"context"

	"auditorium/federation"
	"auditorium/internal/outbound"
	"auditorium/web/federationpages"
	"auditorium/web/findingpages"
)

// Federating is all that speaks ActivityPub.
type Federating struct {
	Fediverse *federation.Federation
}

func (a *App) wireFederating(context.Context) (err error) {
	a.Fediverse, err = federation.New(federation.Config{
		DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy, Findings: a.Findings, Responses: a.Responses, Descriptions: a.Descriptions,
		Moderation: a.Moderation, Media: a.Images.Store, Cleaner: a.Images.Cleaner,
		Log: a.Log, Version: Version(), Outbound: outbound.Options{AllowPrivate: a.AllowPrivatePeers, RootCAs: a.PeerAuthorities},
	})
	return err
}

func (a *App) mountFederating(to routers) {
	a.Fediverse.Routes(to.protocols)
	federationpages.Mount(to.pages, a.Fediverse, a.Findings, a.Webhooks)
	to.api.Suggestions(a.Fediverse.Suggestions)
	to.api.Subscriptions(a.Fediverse.Subscriptions, a.Fediverse.ImageCopier)
	to.api.Peers(a.Fediverse.Peers, a.Fediverse.Deliveries)
	to.api.OutsideReplies(a.Fediverse.Replies)
	to.api.Forwarding(a.Fediverse.Complaints)
	to.api.Withdrawals(a.Fediverse.Outbox)
	to.api.Positions(a.Fediverse.Positions)
}

// federationPanels are what other servers add to a finding's page.
func (a *App) federationPanels() []findingpages.Panel {
	return []findingpages.Panel{federationpages.Communities(a.Fediverse.Positions), federationpages.OutsideReplies(a.Fediverse.Replies)}
}
