package app

import (
	"context"
	"time"

	"auditorium/audit/descriptions"
	"auditorium/audit/stances"
	"auditorium/governance/dissent"
	"auditorium/governance/standing"
	"auditorium/web/descriptionpages"
	"auditorium/web/federationpages"
)

// Describing is descriptions, and members' answers to them.
type Describing struct {
	Descriptions *descriptions.Service
	Stances      *stances.Service
	Dissent      *dissent.Service
	Standing     *standing.Service
}

func (a *App) wireDescribing(context.Context) error {
	a.Descriptions = &descriptions.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy}
	a.Stances = &stances.Service{DB: a.DB, Site: a.Site, Policy: a.Policy, Descriptions: a.Descriptions}
	a.Dissent = &dissent.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy, Stances: a.Stances}
	a.Standing = &standing.Service{DB: a.DB, Site: a.Site, Policy: a.Policy, Descriptions: a.Descriptions}
	a.Jobs.Every(time.Hour, "take snapshots of stances", a.Stances.TakeSnapshots)
	return nil
}

// wireStanding comes after findings and votes, which it uses.
func (a *App) wireStanding(context.Context) error {
	a.Standing.Findings, a.Standing.Proposals = a.Findings, a.Proposals
	a.Jobs.Every(15*time.Second, "advance minority findings", a.Standing.AdvanceMinorities)
	a.Jobs.Every(time.Minute, "open and close reviews", a.Standing.AdvanceReviews)
	return nil
}

func (a *App) mountDescribing(d doors) {
	d.api.Descriptions(a.Descriptions)
	d.api.Stances(a.Stances)
	d.api.Dissent(a.Dissent)
	d.api.Standing(a.Standing)
	descriptionpages.Mount(d.pages, descriptionpages.Services{
		Descriptions: a.Descriptions, Stances: a.Stances, Dissent: a.Dissent, Standing: a.Standing,
		Reports: a.Reports, Proposals: a.Proposals, Provenance: federationpages.Provenance(a.Fediverse.Positions),
	})
}
