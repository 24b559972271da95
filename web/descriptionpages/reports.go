package descriptionpages

import (
	"slices"

	"auditorium/audit/descriptions"
	"auditorium/audit/reports"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

// grounds is the reports behind a description.
type grounds struct {
	descriptions.Description
	may    descriptions.Abilities
	linked models.Page[reports.Summary]
	own    []reports.Headline
	spread descriptions.Spread
}

func (h handlers) showReports(r *page.Request) (err error) {
	ctx, g := r.Context(), grounds{}
	if g.Description, err = h.Descriptions.Get(ctx, r.Actor, r.ID()); err != nil {
		return err
	}
	if g.may, err = h.Descriptions.Abilities(ctx, r.Actor, g.ID); err != nil {
		return err
	}
	if g.linked, err = h.Reports.Summaries(ctx, r.Actor, reports.Filter{Description: g.ID}, r.Paging()); err != nil {
		return err
	}
	if g.own, err = h.Reports.OwnHeadlines(ctx, r.Actor); err != nil {
		return err
	}
	if len(g.Reports) >= ui.FewestCharted {
		if g.spread, err = h.Descriptions.Spread(ctx, r.Actor, g.ID); err != nil {
			return err
		}
	}
	return r.Render(reportsPage(g))
}

// linkable is the member's latest reports that are not linked yet.
func (g grounds) linkable() (choices []ui.Choice) {
	for _, report := range g.own {
		if !slices.Contains(g.Reports, report.ID) {
			choices = append(choices, ui.Choice{Value: string(report.ID), Text: report.Title})
		}
	}
	return choices
}

// unlinkable is the member's own linked reports and, for an editor, the others that are shown.
func (g grounds) unlinkable() []reports.Headline {
	linked := slices.DeleteFunc(slices.Clone(g.own), func(r reports.Headline) bool { return !slices.Contains(g.Reports, r.ID) })
	for _, report := range g.linked.Items {
		if g.may.Edit && !report.Mine {
			linked = append(linked, reports.Headline{ID: report.ID, Title: report.Title})
		}
	}
	return linked
}
