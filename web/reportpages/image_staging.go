package reportpages

import (
	"net/url"
	"slices"

	"auditorium/audit/images"
	"auditorium/audit/reports"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

// stagedField names images that are uploaded and not yet in the report. Until they are, only their owner sees them.
const stagedField = "image"

func stagedPath(report models.ID, staged []models.ID) string {
	return reports.ImagesPath(report) + "/new?" + url.Values{stagedField: ui.Strings(staged)}.Encode()
}

// addToReport holds back the images of a report that others can see, until their owner has looked them over.
func (h imageHandlers) addToReport(r *page.Request) error {
	report, err := h.reports.Own(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	var staged []models.ID
	err = Receive(r, h.images, func(ids []models.ID) error {
		if len(ids) > 0 && report.Audience != models.AudiencePrivate {
			staged = ids
			return nil
		}
		// A long upload leaves time to widen the report elsewhere.
		addition := reports.ImageAddition{Images: ids, Prompt: r.Form("prompt")}
		_, err := h.reports.ChangeImages(models.WithSeen(r.Context(), report.Stamp()), r.Actor, report.ID, addition)
		return err
	})
	show := func(r *page.Request) error { return r.Render(stagedImagesPage(report, staged, r.Form("prompt"))) }
	switch {
	case len(staged) == 0 && err != nil:
		return err
	case len(staged) == 0:
		return r.Done(reports.ImagesPath(report.ID), "image.added")
	case err != nil:
		return r.Retry(err, show)
	case r.Form("prompt") != "": // The form was drawn while the report was private. Words do not go in an address.
		return show(r)
	}
	return r.Redirect(stagedPath(report.ID, staged))
}

// stillStaged is those of the member's images that are named, and that the report does not have yet.
func (h imageHandlers) stillStaged(r *page.Request) (report reports.Report, staged []models.ID, err error) {
	if report, err = h.reports.Own(r.Context(), r.Actor, r.ID()); err != nil {
		return report, nil, err
	}
	named, added := slices.Concat(r.FormValues(stagedField), r.HTTP().URL.Query()[stagedField]), pictures(report.Evidence)
	if len(named) > images.MaxImages {
		return report, nil, models.Invalid(stagedField, models.Msg("image.error.too_many").Int("limit", images.MaxImages))
	}
	for _, id := range named {
		if !models.Storable(id) || slices.ContainsFunc(added, func(p models.Picture) bool { return p.Media == id }) {
			continue
		}
		image, err := h.images.Get(r.Context(), r.Actor, models.ID(id))
		if models.IfNotFound(err, nil) != nil {
			return report, nil, err
		}
		if image.Mine && !slices.Contains(staged, image.ID) {
			staged = append(staged, image.ID)
		}
	}
	return report, staged, nil
}

func (h imageHandlers) showStaged(r *page.Request) error {
	report, staged, err := h.stillStaged(r)
	if err != nil {
		return err
	}
	if len(staged) == 0 {
		return r.Redirect(reports.ImagesPath(report.ID))
	}
	return r.Render(stagedImagesPage(report, staged, ""))
}

func (h imageHandlers) addStaged(r *page.Request) error {
	report, staged, err := h.stillStaged(r)
	if err != nil {
		return err
	}
	if err := h.changeReport(r, reports.ImageAddition{Images: staged, Prompt: r.Form("prompt")}); err != nil {
		return err
	}
	return r.Done(reports.ImagesPath(report.ID), "image.staged.added")
}
