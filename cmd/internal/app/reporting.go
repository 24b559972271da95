package app

import (
	"context"

	"auditorium/audit/reports"
)

// Reporting is reports, and what members say about them.
type Reporting struct {
	Reports *reports.Service
}

func (a *App) wireReporting(context.Context) error {
	a.Reports = &reports.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy}
	return nil
}

func (a *App) mountReporting(d doors) {
	d.api.Reports(a.Reports)
}
