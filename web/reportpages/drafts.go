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

// autosave keeps what is typed for the page's script. It answers with the draft's id, and the stamp that the form now has.
func (h handlers) autosave(r *page.Request) error {
	start, err := h.start(r)
	if err != nil {
		return err
	}
	filing := readFiling(r, start.Filing)
	if filing.Draft, err = h.Reports.SaveDraft(r.Context(), r.Actor, filing); err != nil {
		return err
	}
	r.Echo().Response().Header().Set("X-Stamp", string(filing.Stamp()))
	return r.Echo().String(http.StatusOK, string(filing.Draft))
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
