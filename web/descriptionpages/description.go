package descriptionpages

import (
	"slices"

	"github.com/a-h/templ"

	"auditorium/audit/descriptions"
	"auditorium/audit/reports"
	"auditorium/audit/stances"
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
	d := dossier{Description: description}
	paging := r.Paging()
	paging.Limit = models.MaxPageSize
	if d.threads, err = h.Dissent.Threads(r.Context(), r.Actor, d.ID, paging); err != nil {
		return err
	}
	if d.OnlyDissent() {
		return r.Render(markerPage(d))
	}
	for _, load := range []func(*page.Request, *dossier) error{h.loadStanding, h.loadStances, h.loadReports} {
		if err := load(r, &d); err != nil {
			return err
		}
	}
	if d.translations, err = Translations(h.Translations)(r, d.ID, d.Number); err != nil {
		return err
	}
	return r.Render(descriptionPage(d))
}

func (h handlers) loadStanding(r *page.Request, d *dossier) (err error) {
	ctx := r.Context()
	if d.may, err = h.Descriptions.Abilities(ctx, r.Actor, d.ID); err != nil {
		return err
	}
	if d.status, err = h.Standing.Status(ctx, r.Actor, d.ID); err != nil {
		return err
	}
	if d.provenance, err = h.Provenance(r, d.ID); err != nil {
		return err
	}
	d.votes, err = h.Proposals.List(ctx, r.Actor, proposals.Filter{Subject: d.ID, State: models.ProposalOpen}, models.Paging{})
	return err
}

func (h handlers) loadStances(r *page.Request, d *dossier) (err error) {
	ctx := r.Context()
	if d.stance, err = h.ownStance(r); err != nil {
		return err
	}
	if d.mayBack() {
		if d.backings, err = h.Stances.Backings(ctx, r.Actor); err != nil {
			return err
		}
	}
	if d.snapshots, err = h.Stances.Snapshots(ctx, r.Actor, d.ID); err != nil {
		return err
	}
	d.variants, err = h.Stances.Variants(ctx, r.Actor, d.ID, models.Paging{Limit: shownVariants})
	return err
}

func (h handlers) loadReports(r *page.Request, d *dossier) (err error) {
	if d.reports, err = h.Reports.HeadlinesOf(r.Context(), r.Actor, d.Reports[max(0, len(d.Reports)-shownReports):]); err != nil {
		return err
	}
	d.studies, err = h.Studies(r, d.ID)
	return err
}

func (d dossier) mayBack() bool {
	return adopted(d.stance) && (d.Standing == models.StandingOpen || d.Standing == models.StandingMinority || d.status.Backing != nil)
}

// mayPropose leaves out a vote that is already open.
func (d dossier) mayPropose(kind models.ProposalKind) bool {
	return d.may.Propose && !d.Hidden && !slices.ContainsFunc(d.votes.Items, func(p proposals.Proposal) bool { return p.Kind == kind })
}
