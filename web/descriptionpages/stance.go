package descriptionpages

import (
	"strconv"
	"strings"

	"auditorium/audit/descriptions"
	"auditorium/audit/stances"
	"auditorium/models"
	"auditorium/web/page"
)

// dropBackingField is the member's word that a stance may take back their backing.
const dropBackingField = "drop_backing"

// doorway is a version that a member disagrees with, and the ways that are open to them.
type doorway struct {
	description descriptions.Description
	version     descriptions.Version
	may         descriptions.Abilities
	stance      *stances.Stance
}

// wording is where the member's own words start from.
func (d doorway) wording() string {
	if d.stance != nil && d.stance.Kind == models.StanceModify {
		return d.stance.Wording
	}
	return d.version.Wording()
}

// Stamp is that of the member's own wording, which the form would replace.
func (d doorway) Stamp() models.Stamp {
	if d.stance == nil {
		return stances.OwnWording("")
	}
	return stances.OwnWording(d.stance.Wording)
}

func (h handlers) door(r *page.Request) (err error) {
	var d doorway
	if d.description, err = h.Descriptions.Get(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	if d.may, err = h.Descriptions.Abilities(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	if d.stance, err = h.ownStance(r); err != nil {
		return err
	}
	versions, err := h.Descriptions.Versions(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	d.version = d.description.Version
	for _, version := range versions {
		if strconv.Itoa(version.Number) == r.Query("version") {
			d.version = version
		}
	}
	return r.Render(doorPage(d))
}

// showOrigin draws a refused form again, on whichever of the two pages it was.
func (h handlers) showOrigin(r *page.Request) error {
	if strings.HasPrefix(r.Referrer(""), below(r.ID(), "/differently")) {
		return h.door(r)
	}
	return h.show(r)
}

// ownStance is nil where the member has taken none.
func (h handlers) ownStance(r *page.Request) (*stances.Stance, error) {
	stance, err := h.Stances.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return nil, models.IfNotFound(err, nil)
	}
	return &stance, nil
}

func (h handlers) takeStance(r *page.Request) error {
	version, err := r.Int("version")
	if err != nil {
		return err
	}
	answer := stances.Answer{
		Kind: models.StanceKind(r.Form("stance")), Version: version, Backing: r.Checked("backing"),
		Wording: r.Form("wording"), Variant: models.ID(r.Form("variant")), Offer: r.Checked("offer"), Anonymous: r.Checked("anonymous"),
		KeepBacking: !r.Checked(dropBackingField),
	}
	stance, err := h.Stances.Take(r.Context(), r.Actor, r.ID(), answer)
	switch {
	case err != nil:
		return err
	case stance.BackingDropped:
		return r.Done(below(r.ID(), "#stance"), "backing.dropped")
	case answer.Offer:
		return r.Done(below(r.ID(), "#variants"), "variant.offered")
	}
	return r.Done(below(r.ID(), "#stance"), "stance.taken")
}

func (h handlers) clearStance(r *page.Request) error {
	if err := h.Stances.Clear(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done(r.Referrer("/me/stances")+"#stance", "stance.cleared")
}

func (h handlers) variants(r *page.Request) error {
	description, err := h.Descriptions.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	variants, err := h.Stances.Variants(r.Context(), r.Actor, r.ID(), r.Paging())
	if err != nil {
		return err
	}
	stance, err := h.ownStance(r)
	if err != nil {
		return err
	}
	return r.Render(variantsPage(description, variants, stance))
}

func (h handlers) withdrawVariant(r *page.Request) error {
	if err := h.Stances.WithdrawVariant(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done(r.Referrer("/descriptions"), "variant.withdrawn")
}
