package app

import (
	"context"
	"time"

	"auditorium/audit/sheets"
	"auditorium/internal/jobs"
	"auditorium/web/sheetpages"
)

func (a *App) wireSheets(context.Context) error {
	a.Sheets = &sheets.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy, Reports: a.Reports, Images: a.Images}
	jobs.Handle(a.Jobs, jobs.Long, a.Sheets.File)
	a.Jobs.Every(time.Minute, "delete waiting spreadsheets", a.Sheets.Sweep)
	return nil
}

func (a *App) mountSheets(to routers) {
	to.api.Sheets(a.Sheets)
	sheetpages.Mount(to.pages, a.Sheets)
}
