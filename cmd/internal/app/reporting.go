package app

import (
	"context"

	"auditorium/audit/descriptions"
	"auditorium/audit/reports"
	"auditorium/web/reportpages"
)

// Reporting is reports, and what members say about them.
type Reporting struct {
	Reports *reports.Service
}

func (a *App) wireReporting(context.Context) error {
	a.Reports = &reports.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy, Link: descriptions.Attach}
	return nil
}

func (a *App) mountReporting(d doors) {
	d.api.Reports(a.Reports)
	reportpages.Mount(d.pages, reportpages.Services{Reports: a.Reports, Descriptions: a.Descriptions})
}
