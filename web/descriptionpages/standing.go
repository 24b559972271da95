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

func (h handlers) confirm(r *page.Request) (err error) {
	done := models.Key("minority.unconfirmed")
	if r.Checked("confirmed") {
		done = "minority.confirmed"
		_, err = h.Standing.ConfirmPreviewed(r.Context(), r.Actor, r.ID(), r.Form("previewed"))
	} else {
		_, err = h.Standing.Unconfirm(r.Context(), r.Actor, r.ID())
	}
	if err != nil {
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
