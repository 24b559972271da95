package reportpages

import (
	"cmp"
	"net/http"
	"slices"

	"auditorium/audit/drives"
	"auditorium/audit/reports"
	"auditorium/audit/similar"
	"auditorium/models"
	"auditorium/policies/charter"
	"auditorium/web/page"
	"auditorium/web/ui"
)

// The buttons of the form, other than the one that files it, send a step.
const (
	stepField    = "step"
	stepEvidence = "evidence"
	stepSimilar  = "similar"
	stepImages   = "images"
	stepKeep     = "keep"
)

// form is a report being written or edited.
type form struct {
	reports.Filing
	options reports.Options
	drives  []drives.Drive
	similar []similar.Match
}

func (f form) needs(field charter.ReportField) bool {
	return slices.Contains(f.options.Required, field)
}

// field is a question that is optional unless the charter asks for it.
func (f form) field(name, value string) ui.Field {
	label := models.Key("report.field." + name)
	return ui.Field{Name: name, Label: label, Hint: label + ".hint", Value: value, Rows: 3, Optional: !f.needs(charter.ReportField(name))}
}

func (f form) lede() models.Key {
	if len(f.options.Required) > 0 {
		return "report.new.lede.charter"
	}
	return "report.new.lede"
}

// hasDetail reports whether the folded questions hold an answer, or need one.
func (f form) hasDetail() bool {
	return f.UseCase != "" || f.Context != "" || f.Severity != "" || f.needs("use_case") || f.needs("severity")
}

func (f form) hasTags() bool {
	return len(f.HarmTags)+len(f.GroupTags) > 0 || f.needs("harm_tags") || f.needs("group_tags")
}

// audiences keeps the report's own among the choices, though the charter may since have ruled it out for new ones.
func (f form) audiences() []ui.Choice {
	audiences := f.options.Audiences
	if !slices.Contains(audiences, f.Audience) {
		audiences = models.Audiences()
	}
	return ui.ExplainedChoices("report.audience", audiences)
}

func (f form) mayConsent() bool { return slices.Contains(f.options.Audiences, models.AudiencePublic) }

// start is what the form for a new report is drawn from: a draft, or what the address names.
func (h handlers) start(r *page.Request) (reports.Filing, error) {
	id := models.ID(cmp.Or(r.Form("draft"), r.Query("draft")))
	if id == "" {
		return reports.Filing{
			ReportContent: models.ReportContent{System: r.Query("system")},
			Drive:         models.ID(r.Query("drive")), RetryOf: models.ID(r.Query("retry_of")),
		}, nil
	}
	draft, err := h.Reports.Draft(r.Context(), r.Actor, id)
	return draft.Filing, err
}

func (h handlers) compose(r *page.Request) error {
	if err := h.Reports.MayFile(r.Context(), r.Actor); err != nil {
		return err
	}
	filing, err := h.start(r)
	if err != nil {
		return err
	}
	options, err := h.Reports.Options(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	filing.Audience = cmp.Or(filing.Audience, options.DefaultAudience)
	running, err := h.Drives.List(r.Context(), r.Actor, drives.Filter{Running: true}, models.Paging{Limit: models.MaxPageSize})
	if err != nil {
		return err
	}
	// A refused form keeps the suggestions that were ticked in it.
	written := filing
	if r.HTTP().Method == http.MethodPost {
		written = readFiling(r, filing)
	}
	matches, err := h.Reports.Suggest(r.Context(), r.Actor, written.Wording())
	if err != nil {
		return err
	}
	return r.Render(composePage(form{Filing: filing, options: options, drives: running.Items, similar: matches}))
}

func (h handlers) file(r *page.Request) error {
	start, err := h.start(r)
	if err != nil {
		return err
	}
	filing, step := readFiling(r, start), r.Form(stepField)
	if step == "" {
		report, err := h.Reports.File(r.Context(), r.Actor, filing)
		if err != nil {
			return err
		}
		return r.Done(models.ReportPath(report.ID), "report.filed")
	}
	id, err := h.Reports.SaveDraft(r.Context(), r.Actor, filing.ReadPasted())
	switch {
	case err != nil:
		return err
	case step == stepKeep:
		return r.Done("/reports/drafts", "report.drafts.saved")
	case step == stepImages:
		return r.Redirect("/reports/drafts/" + string(id) + "/images")
	case step == stepSimilar:
		return r.Redirect(models.DraftPath(id) + "&" + stepSimilar + "#" + stepSimilar)
	}
	return r.Redirect(models.DraftPath(id) + "#" + stepEvidence)
}
