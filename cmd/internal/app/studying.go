package app

import (
	"time"

	"auditorium/audit/studies"
	"auditorium/internal/jobs"
	"auditorium/web/studypages"
)

func (a *App) wireStudies() {
	a.Studies = &studies.Service{
		DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy, Meter: a.Meter, Images: a.Images, Runs: a.Runs, Findings: a.Findings,
	}
	jobs.Handle(a.Jobs, jobs.Long, a.Studies.Generate)
	a.Jobs.Every(2*time.Second, "advance studies", a.Studies.Advance)
}

func (a *App) mountStudies(to routers) {
	to.api.Studies(a.Studies, a.Findings)
	studypages.Mount(to.pages, a.Studies)
}
