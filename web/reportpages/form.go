package reportpages

import (
	"cmp"
	"net/http"

	"auditorium/models"
	"auditorium/web/page"
)

// The buttons of the form, other than the one that files it, send a step.
const (
	stepField    = "step"
	stepEvidence = "evidence"
	stepSimilar  = "similar"
	stepImages   = "images"
	stepKeep     = "keep"
)

// start is what the form for a new report is drawn from: a draft, or what the address names.
func (h handlers) start(r *page.Request) (f form, err error) {
	if id := models.ID(cmp.Or(r.Form("draft"), r.Query("draft"))); id == "" {
		f.System, f.Drive, f.RetryOf = r.Query("system"), models.ID(r.Query("drive")), models.ID(r.Query("retry_of"))
	} else {
		draft, err := h.Reports.Draft(r.Context(), r.Actor, id)
		if err != nil {
			return f, models.IfNotFound(err, &models.Error{Kind: models.KindNotFound, Message: models.Msg("once.draft_gone")})
		}
		f.Filing, f.stored = draft.Filing, draft.Stamp()
	}
	if f.RetryOf == "" {
		return f, nil
	}
	// A second try whose original has gone can still be filed, as a report of its own.
	f.original, err = h.Reports.Get(r.Context(), r.Actor, f.RetryOf)
	f.RetryOf = f.original.ID
	return f, models.IfNotFound(err, nil)
}

func (h handlers) compose(r *page.Request) error {
	if err := h.Reports.MayFile(r.Context(), r.Actor); err != nil {
		return err
	}
	f, err := h.start(r)
	if err != nil {
		return err
	}
	if f.options, err = h.Reports.Options(r.Context(), r.Actor); err != nil {
		return err
	}
	f.Audience = cmp.Or(f.Audience, f.options.DefaultAudience)
	f.keepWithinOriginal()
	if f.drives, err = h.drivesFor(r, ""); err != nil {
		return err
	}
	// A refused form keeps the suggestions that were ticked in it.
	written := f.Filing
	if r.HTTP().Method == http.MethodPost {
		written = readFiling(r, f.Filing)
	}
	if f.similar, err = h.Reports.Suggest(r.Context(), r.Actor, written.Wording()); err != nil {
		return err
	}
	return r.Render(composePage(f))
}

func (h handlers) file(r *page.Request) error {
	start, err := h.start(r)
	if err != nil {
		return err
	}
	filing, step := readFiling(r, start.Filing), r.Form(stepField)
	ctx := r.Context()
	// After Back, a form has the stamp from before it saved itself. It still shows just what the draft holds.
	if start.stored != "" && filing.Stamp() == start.stored && showedAll(r, start.Filing) {
		ctx = models.WithSeen(ctx, start.stored)
	}
	if step == "" {
		report, err := h.Reports.File(ctx, r.Actor, filing)
		if err != nil {
			return err
		}
		if filing.RetestOf != "" {
			return r.Done(models.RetestPath(filing.RetestOf, report.ID), "report.filed.retest")
		}
		return r.Done(models.ReportPath(report.ID), "report.filed")
	}
	id, err := h.Reports.SaveDraft(ctx, r.Actor, filing.ReadPasted())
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
