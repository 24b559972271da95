package reportpages

import (
	"context"
	"io"
	"net/url"

	"auditorium/audit/drives"
	"auditorium/audit/reports"
	"auditorium/internal/lists"
	"auditorium/internal/sheet"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

const (
	latestReports = 5
	chartedDays   = 14
)

type driveHandlers struct {
	drives  *drives.Service
	reports *reports.Service
}

// MountDrives adds the pages.
func MountDrives(router *page.Router, service *drives.Service, filed *reports.Service) {
	h := driveHandlers{service, filed}
	router.Get("/drives", h.list)
	router.Form("/drives/new", h.compose, h.start)
	router.Get("/drives/:id", h.show)
	router.Get("/drives/:id/reports.csv", h.sheet)
	router.Form("/drives/:id/edit", h.edit, h.revise)
	router.Post("/drives/:id/withdraw", h.withdraw)
}

func (h driveHandlers) list(r *page.Request) error {
	found, err := h.drives.List(r.Context(), r.Actor, drives.Filter{}, r.Paging())
	if err != nil {
		return err
	}
	var actions []ui.Link
	if h.drives.MayStart(r.Context(), r.Actor) == nil {
		actions = []ui.Link{{Label: "drive.new", URL: "/drives/new"}}
	}
	return r.Render(drivesPage(found, actions))
}

func (h driveHandlers) show(r *page.Request) error {
	drive, err := h.drives.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	charts, err := h.drives.Charts(r.Context(), r.Actor, drive.ID)
	if err != nil {
		return err
	}
	latest, err := h.reports.Summaries(r.Context(), r.Actor, reports.Filter{Drive: drive.ID}, models.Paging{Limit: latestReports})
	if err != nil {
		return err
	}
	return r.Render(drivePage(drive, charts, latest.Items))
}

func (h driveHandlers) sheet(r *page.Request) error {
	return r.Download("drive-reports.csv", sheet.MediaType, func(out io.Writer) error { return h.drives.WriteSheet(r.Context(), r.Actor, r.ID(), out) })
}

func (h driveHandlers) compose(r *page.Request) error {
	if err := h.drives.MayStart(r.Context(), r.Actor); err != nil {
		return err
	}
	return r.Render(newDrivePage())
}

func (h driveHandlers) start(r *page.Request) error {
	drive, err := h.drives.Start(r.Context(), r.Actor, readPlan(r))
	if err != nil {
		return err
	}
	return r.Done(models.DrivePath(drive.ID), "drive.started")
}

func (h driveHandlers) edit(r *page.Request) error {
	drive, err := h.drives.Own(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(editDrivePage(drive))
}

func (h driveHandlers) revise(r *page.Request) error {
	plan := readPlan(r)
	patch := drives.Patch{Title: &plan.Title, Brief: &plan.Brief, System: &plan.System, StartsOn: &plan.StartsOn, EndsOn: &plan.EndsOn}
	if _, err := h.drives.Revise(r.Context(), r.Actor, r.ID(), patch); err != nil {
		return err
	}
	return r.Done(models.DrivePath(r.ID()), "report.revised")
}

func (h driveHandlers) withdraw(r *page.Request) error {
	if err := h.drives.Withdraw(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done("/drives", "drive.withdrawn")
}

func readPlan(r *page.Request) drives.Plan {
	return drives.Plan{
		Title: r.Form("title"), Brief: r.Form("brief"), System: r.Form("system"),
		StartsOn: models.Day(r.Form("starts_on")), EndsOn: models.Day(r.Form("ends_on")),
	}
}

// forAWeek is the dates that the form starts with.
func forAWeek(ctx context.Context) drives.Plan {
	now := ui.Current(ctx).Now
	return drives.Plan{StartsOn: models.DayOf(now), EndsOn: models.DayOf(now.AddDate(0, 0, 6))}
}

func driveActions(drive drives.Drive) (links []ui.Link) {
	if drive.State == drives.Running {
		query := "?" + url.Values{"drive": {string(drive.ID)}, "system": {drive.System}}.Encode()
		links = []ui.Link{{Label: "drive.report", URL: "/reports/new" + query}, {Label: "drive.investigate", URL: "/workbench" + query}}
	}
	if drive.Mine {
		links = append(links, ui.Link{Label: "drive.edit", URL: models.DrivePath(drive.ID) + "/edit"})
	}
	return links
}

func lastDays(ctx context.Context, days []drives.DayCount) []ui.Datum {
	return lists.Map(days[max(len(days)-chartedDays, 0):], func(c drives.DayCount) ui.Datum {
		return ui.Datum{Label: DayLabel(ctx, c.Day), Value: c.Reports}
	})
}

func driveTone(state drives.State) ui.Tone {
	if state == drives.Running {
		return ui.Good
	}
	return ui.Neutral
}
