package reportpages

import (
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
	return r.Render(editPage(report, form{Filing: filingOf(report), options: options}))
}

func (h handlers) revise(r *page.Request) error {
	report, err := h.Reports.Own(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	patch := patchOf(readFiling(r, filingOf(report)))
	patch.KeepPublished = r.Checked("keep_published")
	if _, err := h.Reports.Revise(r.Context(), r.Actor, report.ID, patch); err != nil {
		return err
	}
	return r.Done(models.ReportPath(report.ID), "report.revised")
}
