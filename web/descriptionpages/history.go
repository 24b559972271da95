package descriptionpages

import (
	"slices"
	"time"

	"auditorium/governance/proposals"
	"auditorium/models"
	"auditorium/web/page"
)

// event is one line of a description's history.
type event struct {
	at   time.Time
	what models.Message
	path string
}

// history is the versions and the closed votes, newest first.
func (d dossier) history() (events []event) {
	for _, vote := range d.votes.Items {
		if vote.ClosedAt != nil && vote.Totals != nil {
			what := models.Msg("description.history.vote", "question", vote.Question).
				Phrase("result", models.Named("description.history.result", vote.State)).Int("yes", vote.Totals.Yes).Int("no", vote.Totals.No)
			events = append(events, event{at: *vote.ClosedAt, what: what, path: models.ProposalPath(vote.ID)})
		}
	}
	for _, version := range slices.Backward(d.versions) {
		what := models.Msg("description.history.written").Int("number", version.Number)
		events = append(events, event{at: version.WrittenAt, what: what, path: versionPath(d.ID, version.Number)})
	}
	slices.SortStableFunc(events, func(a, b event) int { return b.at.Compare(a.at) })
	return events
}

func (h handlers) versions(r *page.Request) (err error) {
	var d dossier
	if d.Description, err = h.Descriptions.Get(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	if d.status, err = h.Standing.Status(r.Context(), r.Actor, d.ID); err != nil {
		return err
	}
	if d.versions, err = h.Descriptions.Versions(r.Context(), r.Actor, d.ID); err != nil {
		return err
	}
	if d.votes, err = h.Proposals.List(r.Context(), r.Actor, proposals.Filter{Subject: d.ID}, models.Paging{}); err != nil {
		return err
	}
	return r.Render(versionsPage(d))
}
