package app

import (
	"context"
	"time"

	"auditorium/federation/peers"
	"auditorium/governance/charters"
	"auditorium/governance/ledger"
	"auditorium/governance/motions"
	"auditorium/governance/proposals"
	"auditorium/governance/standing"
	"auditorium/models"
	"auditorium/web/communitypages"
	"auditorium/web/descriptionpages"
	"auditorium/web/proposalpages"
)

// Deciding is the charter, votes and the ledger.
type Deciding struct {
	Charters  *charters.Service
	Proposals *proposals.Service
	Standing  *standing.Service
	Ledger    *ledger.Service
}

func (a *App) wireDeciding(context.Context) error {
	a.Charters = &charters.Service{DB: a.DB, Jobs: a.Jobs, Policy: a.Policy}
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
		models.AdmitMember:       motions.AdmitMember{Policy: a.Policy},
		models.SetPeerPolicy:     peers.Motion{Peers: a.Fediverse.Peers},
	}}
	a.Standing = &standing.Service{DB: a.DB, Site: a.Site, Policy: a.Policy, Descriptions: a.Descriptions, Findings: a.Findings, Proposals: a.Proposals}
	a.Ledger = &ledger.Service{DB: a.DB}
	a.Jobs.Every(time.Second, "close and enact votes", a.Proposals.Advance)
	a.Jobs.Every(5*time.Second, "call an election", a.Proposals.CallElection)
	a.Jobs.Every(15*time.Second, "advance minority findings", a.Standing.AdvanceMinorities)
	a.Jobs.Every(time.Minute, "open and close reviews", a.Standing.AdvanceReviews)
	return nil
}

func (a *App) mountDeciding(to routers) {
	to.api.Charter(a.Charters)
	to.api.Proposals(a.Proposals, a.Findings)
	to.api.Office(a.Members)
	to.api.Ledger(a.Ledger)
	charter := proposalpages.CharterPages{Charters: a.Charters, Proposals: a.Proposals}
	proposalpages.MountCharter(to.pages, charter)
	proposalpages.Mount(to.pages, proposalpages.Pages{
		Proposals: a.Proposals, Findings: a.Findings, Dissent: a.Dissent, Members: a.Members, Charter: charter,
		Translations: descriptionpages.Translations(a.Translations),
	})
	communitypages.MountLedger(to.pages, a.Ledger)
}
