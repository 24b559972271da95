package findingpages

import (
	"context"
	"maps"
	"slices"
	"strings"

	"auditorium/audit/catalog"
	"auditorium/governance/findings"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/web/ui"
)

// ValueName is what to call one value of a filter's field.
func ValueName(ctx context.Context, field, value string) string {
	prefixes := map[string]models.Key{"severity": "severity", "standing": "ui.standing", "status": "finding.status", "origin": "finding.origin"}
	switch {
	case field == "system":
		return catalog.Resolve(value).Product
	case field == "tag" || field == "group":
		return i18n.M(ctx, catalog.Label(catalog.Normalize(models.Tag(value))))
	case prefixes[field] != "":
		return strings.Join(lists.Map(findings.Listed[string](value), func(one string) string { return i18n.E(ctx, prefixes[field], one) }), ", ")
	}
	return value
}

// FilterChips names each part of a checked filter. With an address, each chip leads there without its part.
func FilterChips(ctx context.Context, filter findings.Filter, address string) []ui.Link {
	values := filter.Values()
	return lists.Map(slices.Sorted(maps.Keys(values)), func(field string) ui.Link {
		names := []string{"field", i18n.E(ctx, "filter", field), "value", ValueName(ctx, field, values.Get(field))}
		if address == "" {
			return ui.Link{Text: i18n.T(ctx, "filter.part", names...)}
		}
		return ui.Link{Text: i18n.T(ctx, "filter.remove", names...), URL: filter.With(field, "").On(address), Current: true}
	})
}

// choices offers "any", the usual values, and the current one if it is none of those.
func choices(ctx context.Context, field, current string, usual []string) []ui.Choice {
	if current != "" && !slices.Contains(usual, current) {
		usual = append(usual, current)
	}
	return append([]ui.Choice{{Label: "filter.any"}}, lists.Map(usual, func(value string) ui.Choice {
		return ui.Choice{Value: value, Text: ValueName(ctx, field, value)}
	})...)
}

func harms() []string {
	return ui.Strings(slices.Concat(lists.Map(catalog.Themes(), func(theme catalog.Theme) []models.Tag { return catalog.Family(theme.Tag) })...))
}

// InFindings makes p one of the pages that show findings in bulk.
func InFindings(ctx context.Context, p ui.Page) ui.Page {
	tools := []ui.Link{{Label: "practitioners.title", URL: "/practitioners"}, {Label: "desk.title", URL: models.DeskPath}}
	if ui.Current(ctx).Actor.SignedIn() {
		tools = append(tools, ui.Link{Label: "webhook.list", URL: "/webhooks"})
	}
	if p = ui.InDescriptions(ctx, p); p.Tabs == nil {
		p.Tabs = append([]ui.Link{{Label: "finding.list", URL: models.FindingsPath}, {Label: "system.list", URL: "/systems"}}, tools...)
	} else if slices.ContainsFunc(tools, func(tool ui.Link) bool { return tool.URL == ui.Current(ctx).URL.Path }) {
		// A member has no need of practitioners' tools, so those share one tab.
		p.Views, p.Tabs[len(p.Tabs)-1].Current = tools, true
	}
	return p
}
