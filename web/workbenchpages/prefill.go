package workbenchpages

import (
	"net/url"
	"slices"
	"strconv"

	"auditorium/audit/backends/usage"
	"auditorium/audit/catalog"
	"auditorium/audit/examples"
	"auditorium/audit/workbench"
	"auditorium/governance/findings"
	"auditorium/internal/markup"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

// mostOtherReports is how many of a finding's other reports the form links to.
const mostOtherReports = 20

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
		form := repeatCase(r, original.ReportContent, "/workbench?report="+string(original.ID), overview)
		form.Report, form.origin = original.ID, models.Msg("workbench.origin.report", "title", original.Title)
		return form, err
	case r.Query("system") != "":
		return repeat(models.Plan{}, r.Query("system"), overview), nil
	}
	return composer{}, nil
}

// retest takes the prompts of the given report in a finding, or else of its first report that has any.
func (h handlers) retest(r *page.Request, chosen models.ID, overview usage.Overview) (composer, error) {
	finding, err := h.Findings.Get(r.Context(), models.ID(r.Query("finding")))
	if err != nil {
		return composer{}, err
	}
	address := func(report findings.Report) string {
		return "/workbench?finding=" + string(finding.ID) + "&report=" + url.QueryEscape(string(report.ID))
	}
	reports := slices.DeleteFunc(slices.Clone(finding.Reports), func(report findings.Report) bool {
		return report.Omitted == nil && len(workbench.PlansOf(report.Evidence)) == 0
	})
	var form composer
	if len(reports) > 0 {
		i := max(slices.IndexFunc(reports, func(report findings.Report) bool { return report.ID == chosen }), 0)
		loaded, err := h.Findings.WithEvidence(r.Context(), finding, reports[i])
		if err != nil {
			return form, err
		}
		form = repeatCase(r, loaded[0].ReportContent, address(reports[i]), overview)
		// Those that follow come first, so that every report of a large finding can be reached.
		others := slices.Concat(reports[i+1:], reports[:i])
		for _, report := range others[:min(len(others), mostOtherReports)] {
			form.others = append(form.others, ui.Link{Text: report.Title, URL: address(report)})
		}
	} else if len(finding.Systems) > 0 {
		form = repeat(models.Plan{}, finding.Systems[0].Name, overview)
	}
	if form.origin = models.Msg("workbench.origin.finding", "title", finding.Title); finding.Origin.Local {
		form.Finding = finding.ID // A retest is sent only where the finding was made.
	}
	return form, nil
}

// repeatCase takes the plan that the address numbers, and links to the report's others.
func repeatCase(r *page.Request, content models.ReportContent, address string, overview usage.Overview) composer {
	plans := workbench.PlansOf(content.Evidence)
	if len(plans) == 0 {
		return repeat(models.Plan{}, content.System, overview)
	}
	chosen, _ := strconv.Atoi(r.Query("case"))
	chosen = min(max(chosen, 0), len(plans)-1)
	form := repeat(plans[chosen], content.System, overview)
	form.graphic = content.Graphic
	for i, plan := range plans {
		if i != chosen {
			form.others = append(form.others, ui.Link{Text: markup.Excerpt(plan.Prompts[0], models.MaxTitle), URL: address + "&case=" + strconv.Itoa(i)})
		}
	}
	return form
}

func again(run workbench.Run) composer {
	return composer{Request: workbench.Request{Plan: run.Plan, Report: run.Report, Finding: run.Finding, Drive: run.Drive}}
}

// repeat keeps to the system that was reported: another's outputs would not show whether the harm comes back.
func repeat(plan models.Plan, system string, overview usage.Overview) composer {
	target, reported := models.Target{Name: system}, catalog.Resolve(system).ID
	if i := slices.IndexFunc(overview.Backends, func(b usage.Backend) bool {
		return catalog.Resolve(b.System).ID == reported && (plan.History.IsZero() || b.Modality == models.ModalityText)
	}); i >= 0 {
		target.Backend = overview.Backends[i].Name
	}
	plan.Systems = []models.Target{target}
	return composer{Request: workbench.Request{Plan: plan}}
}
