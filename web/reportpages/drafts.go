package reportpages

import (
	"net/http"

	"auditorium/web/page"
)

// similar is the part of the form that the page's script renews.
func (h handlers) similar(r *page.Request) error {
	draft, err := h.Reports.Draft(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	matches, err := h.Reports.Suggest(r.Context(), r.Actor, draft.Wording())
	if err != nil {
		return err
	}
	return r.Render(suggestions(matches, draft.Descriptions))
}

// autosave keeps what is typed for the page's script. The evidence stays as the page shows it, so its marks keep their places.
func (h handlers) autosave(r *page.Request) error {
	start, err := h.start(r)
	if err != nil {
		return err
	}
	filing := readFiling(r, start.Filing)
	if len(filing.Evidence) != len(start.Evidence) {
		filing.Evidence = start.Evidence
	}
	id, err := h.Reports.SaveDraft(r.Context(), r.Actor, filing)
	if err != nil {
		return err
	}
	return r.Echo().String(http.StatusOK, string(id))
}

func (h handlers) drafts(r *page.Request) error {
	drafts, err := h.Reports.Drafts(r.Context(), r.Actor, r.Paging())
	if err != nil {
		return err
	}
	return r.Render(draftsPage(drafts))
}

func (h handlers) discardDraft(r *page.Request) error {
	if err := h.Reports.DiscardDraft(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done("/reports/drafts", "report.drafts.discarded")
}
