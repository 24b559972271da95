package descriptionpages

import (
	"slices"
	"strings"

	"auditorium/audit/descriptions"
	"auditorium/audit/reports"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/web/page"
)

// ticked is the reports that the address names.
func (h handlers) ticked(r *page.Request) ([]reports.Summary, error) {
	return h.Reports.Ticked(r.Context(), r.Actor, page.QueryAs[models.ID](r, "report"))
}

// chooseLink offers the descriptions that all of the ticked reports can be linked to, the likeliest first.
func (h handlers) chooseLink(r *page.Request) error {
	ticked, err := h.ticked(r)
	if err != nil {
		return err
	}
	may, err := h.Descriptions.Abilities(r.Context(), r.Actor, "")
	if err != nil {
		return err
	}
	// Linking someone else's report is editing the description, which most charters leave to its author.
	ownOnly := !may.Edit && slices.ContainsFunc(ticked, func(report reports.Summary) bool { return !report.Mine })
	found, err := h.Descriptions.List(r.Context(), r.Actor, descriptions.Filter{Mine: ownOnly}, r.Paging())
	if err != nil {
		return err
	}
	var likely []reports.Match
	if !ownOnly && r.Paging().After == "" && found.Next != "" {
		titles := lists.Map(ticked, func(report reports.Summary) string { return report.Title })
		if likely, err = h.Reports.Suggest(r.Context(), r.Actor, reports.Wording{Text: strings.Join(titles, "\n")}); err != nil {
			return err
		}
	}
	return r.Render(linkPage(ticked, likely, found, ownOnly))
}

func (h handlers) link(r *page.Request) error {
	linking := descriptions.Linking{Reports: page.FormAs[models.ID](r, "report")}
	if err := h.Descriptions.LinkMany(r.Context(), r.Actor, r.ID(), linking); err != nil {
		return err
	}
	return r.DoneWith(below(r.ID(), "#reports"), models.Msg("description.link.done").Count(len(linking.Reports)))
}

// reportFields is the reports as alternating names and values.
func reportFields(ticked []reports.Summary) (pairs []string) {
	for _, report := range ticked {
		pairs = append(pairs, "report", string(report.ID))
	}
	return pairs
}

func composeURL(ticked []reports.Summary) string {
	return "/descriptions/new?" + strings.Join(lists.Map(ticked, func(report reports.Summary) string { return "report=" + string(report.ID) }), "&")
}
