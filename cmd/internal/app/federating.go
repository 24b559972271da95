package app

import (
	"context"

	"auditorium/federation"
	"auditorium/internal/outbound"
)

// Federating is all that speaks ActivityPub.
type Federating struct {
	Fediverse *federation.Federation
}

func (a *App) wireFederating(context.Context) (err error) {
	a.Fediverse, err = federation.New(federation.Config{
		DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy, Findings: a.Findings, Descriptions: a.Descriptions,
		Log: a.Log, Version: Version(), Outbound: outbound.Options{AllowPrivate: a.AllowPrivatePeers, RootCAs: a.PeerAuthorities},
	})
	return err
}

func (a *App) mountFederating(d doors) {
	a.Fediverse.Routes(d.protocols)
	d.api.Follows(a.Fediverse.Follows)
	d.api.Peers(a.Fediverse.Peers, a.Fediverse.Deliveries)
	d.api.OutsideReplies(a.Fediverse.Replies)
	d.api.Uptake(a.Fediverse.Uptake)
}
