package app

import (
	"context"

	"auditorium/federation/letters"
	"auditorium/governance/dossier"
	"auditorium/web/findingpages"
)

// wireLetters comes after the mailer.
func (a *App) wireLetters(context.Context) error {
	a.Letters = &letters.Service{DB: a.DB, Site: a.Site, Policy: a.Policy, Findings: a.Findings, Responses: a.Responses, Mail: a.Mailer}
	return nil
}

func (a *App) mountLetters(to routers) {
	to.api.Letters(a.Letters)
	findingpages.MountLetters(to.pages, to.protocols, a.findingPages())
}

func (a *App) mountDossier(to routers) {
	service := &dossier.Service{Findings: a.Findings}
	to.api.Dossier(service)
	findingpages.MountDossier(to.pages, service)
}
