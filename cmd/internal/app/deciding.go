package app

import (
	"context"
	"time"

	"auditorium/governance/charters"
	"auditorium/governance/ledger"
	"auditorium/governance/motions"
	"auditorium/governance/proposals"
	"auditorium/models"
	"auditorium/web/communitypages"
	"auditorium/web/proposalpages"
)

// Deciding is the charter, votes and the ledger.
type Deciding struct {
	Charters  *charters.Service
	Proposals *proposals.Service
	Ledger    *ledger.Service
}

func (a *App) wireDeciding(context.Context) error {
	a.Charters = &charters.Service{DB: a.DB, Policy: a.Policy}
	a.Proposals = &proposals.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy, Kinds: map[models.ProposalKind]proposals.Kind{
		models.AcceptDescription: motions.AcceptDescription{Descriptions: a.Descriptions, Findings: a.Findings},
		models.PublishFinding:    motions.PublishFinding{Findings: a.Findings},
		models.RecogniseSpeaker:  motions.RecogniseSpeaker{Responses: a.Responses},
		models.WithdrawFinding:   motions.WithdrawFinding{Findings: a.Findings},
		models.RetireDescription: motions.RetireDescription{Descriptions: a.Descriptions},
		models.AmendCharter:      motions.AmendCharter{Policy: a.Policy, Jobs: a.Jobs},
		models.ElectModerators:   motions.ElectModerators{Policy: a.Policy},
		models.RecallModerator:   motions.RecallModerator{},
		models.RemoveMember:      motions.RemoveMember{},
	}}
	a.Ledger = &ledger.Service{DB: a.DB}
	a.Jobs.Every(time.Second, "close and enact votes", a.Proposals.Advance)
	a.Jobs.Every(5*time.Second, "call an election", a.Proposals.CallElection)
	return nil
}

func (a *App) mountDeciding(d doors) {
	d.api.Charter(a.Charters)
	d.api.Proposals(a.Proposals, a.Findings)
	d.api.Office(a.Members)
	d.api.Ledger(a.Ledger)
	charter := proposalpages.CharterPages{Charters: a.Charters, Proposals: a.Proposals}
	proposalpages.MountCharter(d.pages, charter)
	proposalpages.Mount(d.pages, proposalpages.Pages{
		Proposals: a.Proposals, Findings: a.Findings, Dissent: a.Dissent, Members: a.Members, Charter: charter,
	})
	communitypages.MountLedger(d.pages, a.Ledger)
}
