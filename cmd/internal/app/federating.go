package app

import (
	"context"

	"auditorium/federation"
	"auditorium/federation/peers"
	"auditorium/internal/outbound"
	"auditorium/models"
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
		Media: a.Images.Store, Cleaner: a.Images.Cleaner,
		Log: a.Log, Version: Version(), Outbound: outbound.Options{AllowPrivate: a.AllowPrivatePeers, RootCAs: a.PeerAuthorities},
	})
	if err != nil {
		return err
	}
	a.Proposals.Kinds[models.SetPeerPolicy] = peers.Motion{Peers: a.Fediverse.Peers}
	return nil
}

func (a *App) mountFederating(d doors) {
	a.Fediverse.Routes(d.protocols)
	federationpages.Mount(d.pages, a.Fediverse, a.Findings)
	d.api.Subscriptions(a.Fediverse.Subscriptions, a.Fediverse.ImageCopier)
	d.api.Peers(a.Fediverse.Peers, a.Fediverse.Deliveries)
	d.api.OutsideReplies(a.Fediverse.Replies)
	d.api.Forwarding(a.Fediverse.Complaints)
	d.api.Positions(a.Fediverse.Positions)
}

// federationPanels are what other servers add to a finding's page.
func (a *App) federationPanels() []findingpages.Panel {
	return []findingpages.Panel{federationpages.Communities(a.Fediverse.Positions), federationpages.OutsideReplies(a.Fediverse.Replies)}
}
