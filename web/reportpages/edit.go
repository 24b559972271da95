package reportpages

import (
	"slices"

	"auditorium/audit/drives"
	"auditorium/models"
	"auditorium/web/page"
)

func (h handlers) edit(r *page.Request) error {
	report, err := h.Reports.Own(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	options, err := h.Reports.Options(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	f := form{Filing: filingOf(report), options: options}
	if r.Actor.IsMember() {
		if f.drives, err = h.drivesFor(r, report.Drive); err != nil {
			return err
		}
	}
	return r.Render(editPage(report, f))
}

// drivesFor is the running drives, and the one that a report is in already.
func (h handlers) drivesFor(r *page.Request, current models.ID) ([]drives.Drive, error) {
	running, err := h.Drives.List(r.Context(), r.Actor, drives.Filter{Running: true}, models.Paging{Limit: models.MaxPageSize})
	if err != nil || current == "" || slices.ContainsFunc(running.Items, func(d drives.Drive) bool { return d.ID == current }) {
		return running.Items, err
	}
	drive, err := h.Drives.Get(r.Context(), r.Actor, current)
	drive.ID = current // One that a moderator has hidden keeps its reports, and is offered without its title.
	return append(running.Items, drive), models.IfNotFound(err, nil)
}

func (h handlers) revise(r *page.Request) error {
	report, err := h.Reports.Own(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	patch := patchOf(readFiling(r, filingOf(report)))
	patch.KeepPublished, patch.PersonAgreed = r.Checked("keep_published"), r.Checked("person_agreed")
	if len(r.FormValues("drive")) > 0 {
		patch.Drive = new(models.ID(r.Form("drive")))
	}
	if _, err := h.Reports.Revise(r.Context(), r.Actor, report.ID, patch); err != nil {
		return err
	}
	return r.Done(models.ReportPath(report.ID), "report.revised")
}
