package app

import (
	"context"

	"auditorium/audit/descriptions"
	"auditorium/governance/dissent"
)

// Describing is descriptions, and members' answers to them.
type Describing struct {
	Descriptions *descriptions.Service
	Dissent      *dissent.Service
}

func (a *App) wireDescribing(context.Context) error {
	a.Descriptions = &descriptions.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy}
	a.Dissent = &dissent.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy}
	return nil
}

func (a *App) mountDescribing(d doors) {
	d.api.Descriptions(a.Descriptions)
	d.api.Dissent(a.Dissent)
}
