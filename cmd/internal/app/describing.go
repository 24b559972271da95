package app

import (
	"context"
	"time"

	"auditorium/audit/descriptions"
	"auditorium/audit/stances"
	"auditorium/governance/dissent"
)

// Describing is descriptions, and members' answers to them.
type Describing struct {
	Descriptions *descriptions.Service
	Stances      *stances.Service
	Dissent      *dissent.Service
}

func (a *App) wireDescribing(context.Context) error {
	a.Descriptions = &descriptions.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy}
	a.Dissent = &dissent.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy}
	a.Stances = &stances.Service{DB: a.DB, Site: a.Site, Policy: a.Policy, Descriptions: a.Descriptions}
	a.Jobs.Every(time.Hour, "take snapshots of stances", a.Stances.TakeSnapshots)
	return nil
}

func (a *App) mountDescribing(d doors) {
	d.api.Descriptions(a.Descriptions)
	d.api.Stances(a.Stances)
	d.api.Dissent(a.Dissent)
}
