package reportpages

import (
	"slices"

	"github.com/a-h/templ"

	"auditorium/audit/descriptions"
	"auditorium/audit/discussion"
	"auditorium/audit/reports"
	"auditorium/models"
	"auditorium/web/page"
)

// post is a report with all that stands on its page.
type post struct {
	reports.Report
	postscripts  []models.Postscript
	descriptions []descriptions.Headline
	retries      models.Page[reports.Summary]
	comments     models.Page[discussion.Comment]
	part         discussion.Part
	withdrawals  templ.Component
}

func (p post) path() string { return models.ReportPath(p.ID) }

func (p post) hasImages() bool {
	return slices.ContainsFunc(p.Evidence, func(e models.Evidence) bool { return len(e.Images) > 0 })
}

func (p post) spokeAnonymously() bool {
	return slices.ContainsFunc(p.comments.Items, func(c discussion.Comment) bool { return c.Mine && c.Anonymous })
}

func (h handlers) show(r *page.Request) error {
	p, err := h.load(r)
	if err != nil {
		return err
	}
	if p.Mine && !p.Published {
		if p.withdrawals, err = h.Withdrawals(r, p.ID); err != nil {
			return err
		}
	}
	return r.Render(reportPage(p))
}

func (h handlers) load(r *page.Request) (p post, err error) {
	ctx := r.Context()
	if p.Report, err = h.Reports.Get(ctx, r.Actor, r.ID()); err != nil {
		return p, err
	}
	has, err := h.Reports.Outline(ctx, r.Actor, p.ID)
	if err == nil && has.Postscripts {
		p.postscripts, err = h.Reports.Postscripts(ctx, r.Actor, p.ID)
	}
	if err == nil && has.Retries {
		p.retries, err = h.Reports.Summaries(ctx, r.Actor, reports.Filter{RetryOf: p.ID}, models.Paging{})
	}
	if err != nil {
		return p, err
	}
	place := discussion.Place{Comment: models.ID(r.Query("comment")), Paging: models.Paging{After: r.Paging().After, Limit: commentsOnPage}}
	if p.comments, err = h.Discussion.Comments(ctx, r.Actor, p.ID, place); err != nil {
		return p, err
	}
	if p.part, err = h.Discussion.Part(ctx, r.Actor, p.ID); err != nil {
		return p, err
	}
	p.descriptions, err = h.Descriptions.LinkedTo(ctx, r.Actor, p.ID)
	return p, err
}

// consent gives it, which makes the report public in the same step, or takes it back.
func (h handlers) consent(r *page.Request) error {
	patch, done := reports.Patch{Shareable: new(r.Checked("shareable")), PersonAgreed: r.Checked("person_agreed")}, models.Key("report.consent.withdrawn")
	if *patch.Shareable {
		patch.Audience, done = new(models.AudiencePublic), "report.consent.given"
	}
	if _, err := h.Reports.Revise(r.Context(), r.Actor, r.ID(), patch); err != nil {
		return err
	}
	return r.Done(r.Referrer(models.ReportPath(r.ID())), done) // A vote's page asks too.
}

func (h handlers) withdraw(r *page.Request) error {
	if err := h.Reports.Withdraw(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done("/reports", "report.withdrawn")
}

func (h handlers) revisions(r *page.Request) error {
	revisions, err := h.Reports.Revisions(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(revisionsPage(r.ID(), revisions))
}

func (h handlers) postscript(r *page.Request) error {
	thought := reports.Afterthought{Feeling: models.Feeling(r.Form("feeling")), Text: r.Form("text")}
	if _, err := h.Reports.AddPostscript(r.Context(), r.Actor, r.ID(), thought); err != nil {
		return err
	}
	return r.Done(models.ReportPath(r.ID())+"#follow-ups", "report.follow_up.added")
}

func (h handlers) withdrawPostscript(r *page.Request) error {
	if err := h.Reports.WithdrawPostscript(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done(r.Referrer("/reports"), "report.follow_up.withdrawn")
}
