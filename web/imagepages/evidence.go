package imagepages

import (
	"slices"
	"strings"

	"auditorium/audit/illustrations"
	"auditorium/models"
	"auditorium/web/page"
)

// shownField lists the images whose descriptions a form holds.
const shownField = "shown"

// changer applies a change to the draft or the report that the address names.
type changer func(r *page.Request, change illustrations.Change) error

func (h handlers) changeDraft(r *page.Request, change illustrations.Change) error {
	return h.illustrations.ChangeDraft(r.Context(), r.Actor, r.ID(), change)
}

func (h handlers) changeReport(r *page.Request, change illustrations.Change) error {
	_, err := h.illustrations.ChangeReport(r.Context(), r.Actor, r.ID(), change)
	return err
}

func (h handlers) ofDraft(r *page.Request) error {
	draft, err := h.illustrations.Reports.Draft(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(draftPage(draft))
}

func (h handlers) ofReport(r *page.Request) error {
	report, err := h.illustrations.Reports.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	offers, err := h.illustrations.Offers(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(reportPage(report, offers))
}

func (h handlers) add(change changer) page.Handler {
	return func(r *page.Request) error {
		err := Receive(r, h.images, func(ids []models.ID) error {
			return change(r, illustrations.Addition{Images: ids, Prompt: r.Form("prompt")})
		})
		if err != nil {
			return err
		}
		return r.Done(r.HTTP().URL.Path, "image.added")
	}
}

func (h handlers) editDraft(r *page.Request) error {
	if err := h.changeDraft(r, readEdit(r)); err != nil {
		return err
	}
	return afterEdit(r, models.DraftPath(r.ID())+"#evidence")
}

func (h handlers) editReport(r *page.Request) error {
	if err := h.changeReport(r, readEdit(r)); err != nil {
		return err
	}
	return afterEdit(r, models.ReportPath(r.ID()))
}

func readEdit(r *page.Request) illustrations.Edit {
	edit := illustrations.Edit{Remove: page.FormAs[models.ID](r, "remove")}
	for _, image := range page.FormAs[models.ID](r, shownField) {
		edit.Descriptions = append(edit.Descriptions, illustrations.Wording{Image: image, Text: r.Form(illustrations.AltField(image))})
	}
	return edit
}

// afterEdit goes where the button that was pressed leads. Each of them saves, so that no typed description is lost.
func afterEdit(r *page.Request, done string) error {
	here := strings.TrimSuffix(r.HTTP().URL.Path, "/edit")
	switch image := models.ID(r.Form("black_out")); {
	case image != "":
		return r.Redirect(BlackOutPath(image, here))
	case r.Form("remove") != "":
		return r.Done(here, "image.removed")
	}
	return r.Done(done, "image.saved")
}

func (h handlers) offer(r *page.Request) error {
	wording := illustrations.Wording{Image: models.ID(r.Form("image")), Text: r.Form("text")}
	if _, err := h.illustrations.Offer(r.Context(), r.Actor, r.ID(), wording); err != nil {
		return err
	}
	return r.Done(illustrations.Path(r.ID()), "alt.offered")
}

func (h handlers) accept(r *page.Request) error {
	report, err := h.illustrations.Accept(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Done(illustrations.Path(report.ID), "alt.accepted")
}

func (h handlers) dismiss(r *page.Request) error {
	if err := h.illustrations.Dismiss(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done(r.Referrer("/reports"), "alt.dismissed")
}

// pictures is each image of the evidence, once.
func pictures(evidence []models.Evidence) []models.Picture {
	var all []models.Picture
	for _, piece := range evidence {
		for _, picture := range piece.Images {
			if !slices.ContainsFunc(all, func(p models.Picture) bool { return p.Media == picture.Media }) {
				all = append(all, picture)
			}
		}
	}
	return all
}
