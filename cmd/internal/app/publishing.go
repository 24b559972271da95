package app

import (
	"context"

	"auditorium/governance/findings"
	"auditorium/internal/jobs"
	"auditorium/web/findingpages"
)

// Publishing is findings, and what practitioners do with them.
type Publishing struct {
	Findings *findings.Service
}

func (a *App) wirePublishing(context.Context) error {
	a.Findings = &findings.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy}
	jobs.Handle(a.Jobs, jobs.Records, a.Findings.Refresh)
	return nil
}

func (a *App) mountPublishing(d doors) {
	d.api.Findings(a.Findings)
	findingpages.Mount(d.pages, a.findingPages())
}

func (a *App) findingPages() findingpages.Pages {
	return findingpages.Pages{Findings: a.Findings}
}
