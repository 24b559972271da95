package descriptionpages

import (
	"slices"

	"github.com/a-h/templ"

	"auditorium/audit/descriptions"
	"auditorium/audit/reports"
	"auditorium/audit/stances"
	"auditorium/audit/translations"
	"auditorium/governance/dissent"
	"auditorium/governance/proposals"
	"auditorium/governance/standing"
	"auditorium/models"
	"auditorium/web/page"
)

// How much of each list stands on the description's own page. Each has a page for the rest.
const (
	shownVariants = 5
	shownReports  = 3
	fewLabels     = 4
)

// dossier is a description with all that stands on its page.
type dossier struct {
	descriptions.Description
	may          descriptions.Abilities
	provenance   templ.Component
	translations templ.Component
	studies      templ.Component
	status       standing.Status
	threads      models.Page[dissent.Thread]
	stance       *stances.Stance
	backings     stances.Allowance
	snapshots    []stances.Snapshot
	variants     models.Page[stances.Variant]
	reports      []reports.Headline
	versions     []descriptions.Version
	votes        models.Page[proposals.Proposal]
}

func (h handlers) show(r *page.Request) error {
	description, err := h.Descriptions.GetOrMarker(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	has, err := h.Descriptions.Outline(r.Context(), r.Actor, description.ID)
	if err != nil {
		return err
	}
	d := dossier{Description: description, may: has.Abilities}
	if has.Dissent {
		paging := models.Paging{After: r.Paging().After, Limit: models.MaxPageSize}
		if d.threads, err = h.Dissent.Threads(r.Context(), r.Actor, d.ID, paging); err != nil {
			return err
		}
	}
	if d.OnlyDissent() {
		return r.Render(markerPage(d))
	}
	for _, load := range []func(*page.Request, *dossier, descriptions.Outline) error{h.loadStances, h.loadStanding, h.loadGrounds} {
		if err := load(r, &d, has); err != nil {
			return err
		}
	}
	return r.Render(descriptionPage(d))
}

func (h handlers) loadStances(r *page.Request, d *dossier, has descriptions.Outline) (err error) {
	if has.OwnStance {
		d.stance, err = h.ownStance(r)
	}
	if err == nil && has.Snapshots {
		d.snapshots, err = h.Stances.Snapshots(r.Context(), r.Actor, d.ID)
	}
	if err == nil && has.Variants {
		d.variants, err = h.Stances.Variants(r.Context(), r.Actor, d.ID, models.Paging{Limit: shownVariants})
	}
	return err
}

func (h handlers) loadStanding(r *page.Request, d *dossier, has descriptions.Outline) (err error) {
	// An open description that the reader has not adopted has nothing in its status to show.
	if has.UnderWay || adopted(d.stance) || d.Finding != "" || d.Standing != models.StandingOpen {
		d.status, err = h.Standing.Status(r.Context(), r.Actor, d.ID)
	}
	if err == nil && d.mayBack() {
		d.backings, err = h.Stances.Backings(r.Context(), r.Actor)
	}
	if err == nil && has.OpenVotes {
		d.votes, err = h.Proposals.List(r.Context(), r.Actor, proposals.Filter{Subject: d.ID, State: models.ProposalOpen}, models.Paging{})
	}
	if err == nil && has.Provenance {
		d.provenance, err = h.Provenance(r, d.ID)
	}
	return err
}

func (h handlers) loadGrounds(r *page.Request, d *dossier, has descriptions.Outline) (err error) {
	d.translations = translationFolds(translations.Translated{Description: d.ID, Version: d.Number, MayOffer: has.Write}, nil)
	if has.Translations {
		d.translations, err = Translations(h.Translations)(r, d.ID, d.Number)
	}
	if err == nil {
		d.reports, err = h.Reports.HeadlinesOf(r.Context(), r.Actor, d.Reports[max(0, len(d.Reports)-shownReports):])
	}
	if err == nil {
		d.studies, err = h.Studies(r, d.ID, has.Studies)
	}
	return err
}

func (d dossier) mayBack() bool {
	return adopted(d.stance) && (d.Standing == models.StandingOpen || d.Standing == models.StandingMinority || d.status.Backing != nil)
}

// mayPropose leaves out a vote that is already open.
func (d dossier) mayPropose(kind models.ProposalKind) bool {
	return d.may.Propose && !d.Hidden && !slices.ContainsFunc(d.votes.Items, func(p proposals.Proposal) bool { return p.Kind == kind })
}
