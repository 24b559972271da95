package descriptionpages

import (
	"auditorium/governance/dissent"
	"auditorium/governance/standing"
	"auditorium/models"
	"auditorium/web/page"
)

func (h handlers) writeDissent(r *page.Request) error {
	version, err := r.Int("version")
	if err != nil {
		return err
	}
	post, err := h.Dissent.Write(r.Context(), r.Actor, r.ID(), dissent.Draft{
		Text: r.Form("text"), Parent: models.ID(r.Form("parent")), Version: version,
		Anonymous: r.Checked("anonymous"), Shareable: r.Checked("shareable"), Credit: r.Checked("credit"),
	})
	if err != nil {
		return err
	}
	if post.Parent != "" {
		return doneAt(r, post, "dissent.replied")
	}
	return doneAt(r, post, "dissent.written")
}

func (h handlers) showDissent(r *page.Request) error {
	post, err := h.Dissent.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	description, err := h.Descriptions.GetOrMarker(r.Context(), r.Actor, post.Description)
	if err != nil {
		return err
	}
	may, err := h.Descriptions.Abilities(r.Context(), r.Actor, "")
	if err != nil {
		return err
	}
	var votes []models.ProposalKind
	if may.Propose {
		votes = standing.Challenges(description, post)
	}
	return r.Render(postPage(description, post, votes))
}

func (h handlers) reviseDissent(r *page.Request) error {
	post, err := h.Dissent.Revise(r.Context(), r.Actor, r.ID(), dissent.Patch{
		Text: new(r.Form("text")), Anonymous: new(r.Checked("anonymous")), Shareable: new(r.Checked("shareable")), Credit: new(r.Checked("credit")),
	})
	if err != nil {
		return err
	}
	return doneAt(r, post, "dissent.revised")
}

func (h handlers) shareDissent(r *page.Request) error {
	if err := h.Dissent.Share(r.Context(), r.Actor, r.ID(), r.Checked("shared")); err != nil {
		return err
	}
	post, err := h.Dissent.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	if post.Shared {
		return doneAt(r, post, "dissent.shared")
	}
	return doneAt(r, post, "dissent.unshared")
}

func (h handlers) withdrawDissent(r *page.Request) error {
	post, err := h.Dissent.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	if err := h.Dissent.Withdraw(r.Context(), r.Actor, post.ID); err != nil {
		return err
	}
	return doneAt(r, post, "dissent.withdrawn")
}

func (h handlers) offerDissent(r *page.Request) error {
	variant, err := h.Dissent.OfferAsVariant(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Done(models.VariantPath(variant.Description, variant.ID), "variant.offered")
}

func (h handlers) challenge(r *page.Request) error {
	version, err := r.Int("version")
	if err != nil {
		return err
	}
	challenge := standing.Challenge{Kind: models.ProposalKind(r.Form("kind")), Title: r.Form("title"), Version: version}
	opened, err := h.Standing.Challenge(r.Context(), r.Actor, r.ID(), challenge)
	if err != nil {
		return err
	}
	return r.Done(models.ProposalPath(opened.ID), "challenge.opened")
}

func doneAt(r *page.Request, post dissent.Dissent, key models.Key) error {
	return r.Done(models.DissentPath(post.Description, post.ID), key)
}
