package app

import (
	"context"
	"time"

	"auditorium/governance/charters"
	"auditorium/governance/motions"
	"auditorium/governance/proposals"
	"auditorium/models"
)

// Deciding is the charter, votes and the ledger.
type Deciding struct {
	Charters  *charters.Service
	Proposals *proposals.Service
}

func (a *App) wireDeciding(context.Context) error {
	a.Charters = &charters.Service{DB: a.DB, Policy: a.Policy}
	a.Proposals = &proposals.Service{DB: a.DB, Site: a.Site, Policy: a.Policy, Kinds: map[models.ProposalKind]proposals.Kind{
		models.AcceptDescription: motions.AcceptDescription{Descriptions: a.Descriptions, Findings: a.Findings},
		models.PublishFinding:    motions.PublishFinding{Findings: a.Findings},
		models.WithdrawFinding:   motions.WithdrawFinding{Findings: a.Findings},
		models.RetireDescription: motions.RetireDescription{Descriptions: a.Descriptions},
		models.AmendCharter:      motions.AmendCharter{Policy: a.Policy, Jobs: a.Jobs},
	}}
	a.Jobs.Every(time.Second, "close and enact votes", a.Proposals.Advance)
	return nil
}

func (a *App) mountDeciding(d doors) {
	d.api.Charter(a.Charters)
	d.api.Proposals(a.Proposals)
}
