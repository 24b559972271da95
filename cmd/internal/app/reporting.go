package app

import (
	"context"

	"auditorium/audit/descriptions"
	"auditorium/audit/discussion"
	"auditorium/audit/reports"
	"auditorium/web/reportpages"
)

// Reporting is reports, and what members say about them.
type Reporting struct {
	Reports    *reports.Service
	Discussion *discussion.Service
}

func (a *App) wireReporting(context.Context) error {
	a.Reports = &reports.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy, Link: descriptions.Attach}
	a.Discussion = &discussion.Service{DB: a.DB, Site: a.Site, Policy: a.Policy, Reports: a.Reports}
	return nil
}

func (a *App) mountReporting(d doors) {
	d.api.Reports(a.Reports)
	d.api.Discussion(a.Discussion)
	reportpages.Mount(d.pages, reportpages.Services{Reports: a.Reports, Discussion: a.Discussion, Descriptions: a.Descriptions})
}
