package descriptionpages

import (
	"strings"

	"auditorium/audit/descriptions"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/reportpages"
)

func (h handlers) compose(r *page.Request) error {
	if err := h.Descriptions.MayWrite(r.Context(), r.Actor); err != nil {
		return err
	}
	if r.Query("report") == "" {
		return r.Render(composePage(nil))
	}
	sources, err := h.ticked(r)
	if err != nil {
		return err
	}
	return r.Render(composePage(sources))
}

func (h handlers) write(r *page.Request) error {
	written, err := h.Descriptions.Write(r.Context(), r.Actor, descriptions.Draft{
		DescriptionContent: readContent(r, models.Labels{}), Reports: page.FormAs[models.ID](r, "reports"),
		Anonymous: r.Checked("anonymous"), Credit: r.Checked("credit"),
	})
	if err != nil {
		return err
	}
	return r.Done(models.DescriptionPath(written.ID), "description.written")
}

func (h handlers) edit(r *page.Request) error {
	// It is read first, so that its stamp is never newer than the words in the form.
	description, err := h.Descriptions.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	latest, err := h.Descriptions.Latest(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(editPage(description, latest))
}

func (h handlers) revise(r *page.Request) error {
	latest, err := h.Descriptions.Latest(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	c := readContent(r, latest.Labels)
	patch := descriptions.Patch{
		Title: &c.Title, Text: &c.Text, Instead: &c.Instead, Systems: &c.Systems, HarmTags: &c.HarmTags, GroupTags: &c.GroupTags, Severity: &c.Severity,
	}
	if r.Checked("byline") {
		patch.Anonymous, patch.Credit = new(r.Checked("anonymous")), new(r.Checked("credit"))
	}
	if _, err := h.Descriptions.Edit(r.Context(), r.Actor, r.ID(), patch); err != nil {
		return err
	}
	return r.Done(models.DescriptionPath(r.ID()), "description.revised")
}

func readContent(r *page.Request, stored models.Labels) models.DescriptionContent {
	labels := models.Labels{Severity: models.Severity(r.Form("severity"))}
	labels.HarmTags, labels.GroupTags = reportpages.ReadTagFields(r, stored.HarmTags, stored.GroupTags)
	for line := range strings.Lines(r.Form("systems")) {
		if name := strings.TrimSpace(line); name != "" {
			labels.Systems = append(labels.Systems, name)
		}
	}
	return models.DescriptionContent{Title: r.Form("title"), Text: r.Form("text"), Instead: r.Form("instead"), Labels: labels}
}

func (h handlers) uncredit(r *page.Request) error {
	if _, err := h.Descriptions.Edit(r.Context(), r.Actor, r.ID(), descriptions.Patch{Credit: new(false)}); err != nil {
		return err
	}
	return r.Done(models.DescriptionPath(r.ID()), "description.uncredited")
}

func (h handlers) withdraw(r *page.Request) error {
	if err := h.Descriptions.Withdraw(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done("/descriptions", "description.withdrawn")
}

func (h handlers) unlink(r *page.Request) error {
	if err := h.Descriptions.Unlink(r.Context(), r.Actor, r.ID(), models.ID(r.Param("report"))); err != nil {
		return err
	}
	return r.Done(below(r.ID(), "#reports"), "description.reports.unlinked")
}
