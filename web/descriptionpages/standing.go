package descriptionpages

import (
	"auditorium/governance/standing"
	"auditorium/models"
	"auditorium/web/page"
)

func (h handlers) preview(r *page.Request) error {
	finding, err := h.Standing.Preview(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(confirmationPage(r.ID(), finding))
}

func (h handlers) confirm(r *page.Request) error {
	change, done := h.Standing.Unconfirm, models.Key("minority.unconfirmed")
	if r.Checked("confirmed") {
		change, done = h.Standing.Confirm, "minority.confirmed"
	}
	if _, err := change(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done(models.DescriptionPath(r.ID()), done)
}

func (h handlers) review(r *page.Request) error {
	if _, err := h.Standing.AnswerReview(r.Context(), r.Actor, r.ID(), standing.Verdict{Holds: r.Checked("holds")}); err != nil {
		return err
	}
	return r.Done(models.DescriptionPath(r.ID()), "review.answered")
}
