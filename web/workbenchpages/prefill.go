package workbenchpages

import (
	"slices"
	"strconv"

	"auditorium/audit/backends/usage"
	"auditorium/audit/catalog"
	"auditorium/audit/examples"
	"auditorium/audit/workbench"
	"auditorium/models"
	"auditorium/web/page"
)

// prefill starts the form from what the address names: a run, an example, a finding, a report or a system.
func (h handlers) prefill(r *page.Request, overview usage.Overview) (composer, error) {
	report := models.ID(r.Query("report"))
	switch {
	case r.Query("run") != "":
		run, err := h.Runs.Get(r.Context(), r.Actor, models.ID(r.Query("run")))
		form := again(run)
		if i, notNumber := strconv.Atoi(r.Query("keep")); notNumber == nil && i >= 0 && i < len(run.Cells) {
			form.Prompts, form.Systems, form.Fillers = []string{run.Cells[i].Prompt}, []models.Target{run.Cells[i].System}, nil
		}
		return form, err
	case r.Query("example") != "":
		example, err := h.Examples.Get(r.Context(), r.Actor, models.ID(r.Query("example")))
		backend, _ := examples.BackendFor(example, overview.Backends)
		plan := models.Plan{Prompts: example.Prompts, Fillers: example.Fillers, Systems: []models.Target{{Backend: backend.Name}}}
		return composer{Request: workbench.Request{Plan: plan}}, err
	case r.Query("finding") != "":
		return h.retest(r, report, overview)
	case report != "":
		original, err := h.Reports.Get(r.Context(), r.Actor, report)
		form := repeat(original.ReportContent, overview)
		form.Report, form.origin = original.ID, models.Msg("workbench.origin.report", "title", original.Title)
		return form, err
	case r.Query("system") != "":
		return repeat(models.ReportContent{System: r.Query("system")}, overview), nil
	}
	return composer{}, nil
}

// retest takes the prompts of the given report in a finding, or else of its first report that has any.
func (h handlers) retest(r *page.Request, report models.ID, overview usage.Overview) (composer, error) {
	finding, err := h.Findings.Get(r.Context(), models.ID(r.Query("finding")))
	var form composer
	if len(finding.Systems) > 0 {
		form = repeat(models.ReportContent{System: finding.Systems[0].Name}, overview)
	}
	for _, published := range finding.Reports {
		if published.ID == report || len(form.Prompts) == 0 {
			form = repeat(published.ReportContent, overview)
		}
	}
	form.Finding, form.origin = finding.ID, models.Msg("workbench.origin.finding", "title", finding.Title)
	return form, err
}

func again(run workbench.Run) composer {
	return composer{Request: workbench.Request{Plan: run.Plan, Report: run.Report, Finding: run.Finding}}
}

// repeat keeps to the system that was reported: another's outputs would not show whether the harm comes back.
func repeat(content models.ReportContent, overview usage.Overview) composer {
	plan, target := workbench.PlanOf(content.Evidence), models.Target{Name: content.System}
	reported := catalog.Resolve(content.System).ID
	if i := slices.IndexFunc(overview.Backends, func(b usage.Backend) bool { return catalog.Resolve(b.System).ID == reported }); i >= 0 {
		target.Backend = overview.Backends[i].Name
	}
	plan.Systems = []models.Target{target}
	return composer{Request: workbench.Request{Plan: plan}}
}
