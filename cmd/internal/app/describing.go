package app

import (
	"context"
	"time"

	"auditorium/audit/descriptions"
	"auditorium/audit/stances"
	"auditorium/audit/studies"
	"auditorium/audit/translations"
	"auditorium/governance/dissent"
	"auditorium/governance/standing"
	"auditorium/web/descriptionpages"
	"auditorium/web/federationpages"
	"auditorium/web/studypages"
)

// Describing is descriptions, and members' answers to them.
type Describing struct {
	Descriptions *descriptions.Service
	Stances      *stances.Service
	Dissent      *dissent.Service
	Translations *translations.Service
}

func (a *App) wireDescribing(context.Context) error {
	a.Descriptions = &descriptions.Service{
		DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy,
		Dependents: []descriptions.Dependent{stances.Records{}, standing.Records{}, translations.Records{}, studies.Records{}},
	}
	a.Stances = &stances.Service{DB: a.DB, Site: a.Site, Policy: a.Policy, Descriptions: a.Descriptions}
	a.Dissent = &dissent.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy, Stances: a.Stances}
	a.Translations = &translations.Service{DB: a.DB, Site: a.Site, Policy: a.Policy}
	a.Jobs.Every(time.Hour, "take snapshots of stances", a.Stances.TakeSnapshots)
	return nil
}

func (a *App) mountDescribing(to routers) {
	to.api.Descriptions(a.Descriptions)
	to.api.Stances(a.Stances)
	to.api.Translations(a.Translations)
	to.api.Dissent(a.Dissent)
	to.api.Standing(a.Standing)
	descriptionpages.Mount(to.pages, descriptionpages.Services{
		Descriptions: a.Descriptions, Stances: a.Stances, Dissent: a.Dissent, Standing: a.Standing, Translations: a.Translations,
		Reports: a.Reports, Proposals: a.Proposals, Studies: studypages.OfDescription(a.Studies),
		Provenance: federationpages.Provenance(a.Fediverse.Positions),
	})
}
