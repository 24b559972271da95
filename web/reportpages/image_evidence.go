package reportpages

import (
	"slices"
	"strings"

	"auditorium/audit/reports"
	"auditorium/models"
	"auditorium/web/page"
)

// shownField lists the images whose descriptions a form holds.
const shownField = "shown"

func (h imageHandlers) changeDraft(r *page.Request, change reports.ImageChange) error {
	return h.reports.ChangeDraftImages(r.Context(), r.Actor, r.ID(), change)
}

func (h imageHandlers) changeReport(r *page.Request, change reports.ImageChange) error {
	_, err := h.reports.ChangeImages(r.Context(), r.Actor, r.ID(), change)
	return err
}

func (h imageHandlers) ofDraft(r *page.Request) error {
	draft, err := h.reports.Draft(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(draftImagesPage(draft))
}

func (h imageHandlers) ofReport(r *page.Request) error {
	report, err := h.reports.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	offers, err := h.reports.AltOffers(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(reportImagesPage(report, offers))
}

func (h imageHandlers) addToDraft(r *page.Request) error {
	err := Receive(r, h.images, func(ids []models.ID) error {
		return h.changeDraft(r, reports.ImageAddition{Images: ids, Prompt: r.Form("prompt")})
	})
	if err != nil {
		return err
	}
	return r.Done(reports.DraftImagesPath(r.ID()), "image.added")
}

func (h imageHandlers) editDraft(r *page.Request) error {
	if err := h.changeDraft(r, readEdit(r)); err != nil {
		return err
	}
	return afterEdit(r, models.DraftPath(r.ID())+"#evidence")
}

func (h imageHandlers) editReport(r *page.Request) error {
	if err := h.changeReport(r, readEdit(r)); err != nil {
		return err
	}
	return afterEdit(r, models.ReportPath(r.ID()))
}

func readEdit(r *page.Request) reports.ImageEdit {
	edit := reports.ImageEdit{Remove: page.FormAs[models.ID](r, "remove")}
	for _, image := range page.FormAs[models.ID](r, shownField) {
		edit.Descriptions = append(edit.Descriptions, reports.AltText{Image: image, Text: r.Form(reports.AltField(image))})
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

func (h imageHandlers) offer(r *page.Request) error {
	wording := reports.AltText{Image: models.ID(r.Form("image")), Text: r.Form("text")}
	if _, err := h.reports.OfferAlt(r.Context(), r.Actor, r.ID(), wording); err != nil {
		return err
	}
	return r.Done(reports.ImagesPath(r.ID()), "alt.offered")
}

func (h imageHandlers) accept(r *page.Request) error {
	report, err := h.reports.AcceptAlt(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Done(reports.ImagesPath(report.ID), "alt.accepted")
}

func (h imageHandlers) dismiss(r *page.Request) error {
	if err := h.reports.DismissAlt(r.Context(), r.Actor, r.ID()); err != nil {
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
