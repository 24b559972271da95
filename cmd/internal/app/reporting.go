package app

import (
	"context"

	"auditorium/audit/descriptions"
	"auditorium/audit/discussion"
	"auditorium/audit/drives"
	"auditorium/audit/reports"
	"auditorium/audit/work"
	"auditorium/governance/search"
	"auditorium/web/accountpages"
	"auditorium/web/homepages"
	"auditorium/web/reportpages"
)

// Reporting is reports, and what members say about them.
type Reporting struct {
	Reports    *reports.Service
	Discussion *discussion.Service
	Drives     *drives.Service
	Work       *work.Service
}

func (a *App) wireReporting(context.Context) error {
	a.Reports = &reports.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy, Link: descriptions.Attach}
	a.Discussion = &discussion.Service{DB: a.DB, Site: a.Site, Policy: a.Policy, Reports: a.Reports}
	a.Drives = &drives.Service{DB: a.DB, Site: a.Site, Policy: a.Policy, Reports: a.Reports}
	a.Work = &work.Service{DB: a.DB, Site: a.Site}
	return nil
}

func (a *App) mountReporting(d doors) {
	d.api.Reports(a.Reports)
	d.api.Discussion(a.Discussion)
	reportpages.Mount(d.pages, reportpages.Services{Reports: a.Reports, Discussion: a.Discussion, Descriptions: a.Descriptions, Drives: a.Drives})
	d.api.Coverage(a.Reports)
	reportpages.MountCoverage(d.pages, a.Reports)
	d.api.Drives(a.Drives)
	reportpages.MountDrives(d.pages, a.Drives, a.Reports)
	d.api.Work(a.Work)
	accountpages.MountWork(d.pages, a.Work)

	searching := &search.Service{DB: a.DB, Site: a.Site, Findings: a.Findings}
	d.api.Search(searching)
	homepages.MountSearch(d.pages, searching)
}
