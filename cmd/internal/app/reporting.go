package app

import (
	"context"

	"auditorium/audit/discussion"
	"auditorium/audit/drives"
	"auditorium/audit/reports"
	"auditorium/audit/sheets"
	"auditorium/audit/work"
	"auditorium/governance/search"
	"auditorium/web/accountpages"
	"auditorium/web/federationpages"
	"auditorium/web/homepages"
	"auditorium/web/reportpages"
)

// Reporting is reports, and what members say about them.
type Reporting struct {
	Reports    *reports.Service
	Discussion *discussion.Service
	Drives     *drives.Service
	Work       *work.Service
	Sheets     *sheets.Service
}

func (a *App) wireReporting(context.Context) error {
	a.Reports = &reports.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy}
	a.Discussion = &discussion.Service{DB: a.DB, Site: a.Site, Policy: a.Policy, Reports: a.Reports}
	a.Drives = &drives.Service{DB: a.DB, Site: a.Site, Policy: a.Policy, Reports: a.Reports}
	a.Work = &work.Service{DB: a.DB, Site: a.Site}
	return nil
}

func (a *App) mountReporting(to routers) {
	to.api.Reports(a.Reports)
	to.api.Discussion(a.Discussion)
	reportpages.Mount(to.pages, reportpages.Services{
		Reports: a.Reports, Discussion: a.Discussion, Descriptions: a.Descriptions, Drives: a.Drives,
		Withdrawals: federationpages.ReportWithdrawals(a.Fediverse.Outbox),
	})
	to.api.Coverage(a.Reports)
	reportpages.MountCoverage(to.pages, a.Reports)
	to.api.Drives(a.Drives)
	reportpages.MountDrives(to.pages, a.Drives, a.Reports)
	to.api.Work(a.Work)
	accountpages.MountWork(to.pages, a.Work)

	searching := &search.Service{DB: a.DB, Site: a.Site, Kinds: a.Contents}
	to.api.Search(searching)
	homepages.MountSearch(to.pages, searching)
}
