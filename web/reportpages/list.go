package reportpages

import (
	"context"
	"net/url"
	"slices"

	"auditorium/audit/catalog"
	"auditorium/audit/reports"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

func (h handlers) list(r *page.Request) error {
	filter := reports.Filter{
		System: r.Query("system"), Tag: models.Tag(r.Query("tag")), Group: models.Tag(r.Query("group")), Mine: r.Query("mine") == ui.Checked,
		Description: models.ID(r.Query("description")), Drive: models.ID(r.Query("drive")), RetryOf: models.ID(r.Query("retry_of")),
	}
	found, err := h.Reports.Summaries(r.Context(), r.Actor, filter, r.Paging())
	if err != nil {
		return err
	}
	return r.Render(listPage(filter, found, h.Reports.MayImport(r.Context(), r.Actor)))
}

func (h handlers) mutes(r *page.Request) error {
	mutes, err := h.Reports.Mutes(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	return r.Render(mutesPage(mutes.Tags))
}

func (h handlers) setMutes(r *page.Request) error {
	if _, err := h.Reports.SetMutes(r.Context(), r.Actor, reports.Mutes{Tags: readTags(r, "tags")}); err != nil {
		return err
	}
	return r.Done("/reports", "report.muted.saved")
}

// Tabs lead between the forum's pages.
func Tabs(ctx context.Context) []ui.Link {
	tabs := []ui.Link{{Label: "report.tab.all", URL: "/reports"}, {Label: "report.tab.explore", URL: "/explore"}}
	if ui.Current(ctx).Actor.IsMember() {
		tabs = append(tabs,
			ui.Link{Label: "report.tab.verify", URL: "/verify"}, ui.Link{Label: "report.tab.drives", URL: "/drives"},
			ui.Link{Label: "report.tab.drafts", URL: "/reports/drafts"})
	}
	return tabs
}

// ListURL is the list of reports, narrowed by alternating parameters and values. Empty values are left out.
func ListURL(namesAndValues ...string) string {
	query := url.Values{}
	for pair := range slices.Chunk(namesAndValues, 2) {
		if pair[1] != "" {
			query.Set(pair[0], pair[1])
		}
	}
	return "/reports?" + query.Encode()
}

// TagLabel is a tag in the reader's language.
func TagLabel(ctx context.Context, tag models.Tag) string { return i18n.M(ctx, catalog.Label(tag)) }

func tagLinks(ctx context.Context, harms, groups []models.Tag) []ui.Link {
	return lists.Map(slices.Concat(harms, groups), func(tag models.Tag) ui.Link {
		return ui.Link{Text: TagLabel(ctx, tag), URL: ListURL("tag", string(tag))}
	})
}

// filterChoices offers the built-in tags, and the one in the address if it is a member's own.
func filterChoices(ctx context.Context, everything models.Key, tags []models.Tag, chosen models.Tag) []ui.Choice {
	if chosen != "" && !slices.Contains(tags, chosen) {
		tags = append(tags, chosen)
	}
	return append([]ui.Choice{{Label: everything}}, tagChoices(ctx, tags)...)
}

func harmTags() []models.Tag {
	return slices.Concat(lists.Map(catalog.Themes(), func(theme catalog.Theme) []models.Tag { return catalog.Family(theme.Tag) })...)
}

func listActions(ctx context.Context, mayImport bool) []ui.Link {
	actions := fileAction(ctx)
	if mayImport && actions != nil {
		actions = append(actions, ui.Link{Label: "sheet.title", URL: "/sheets"})
	}
	return actions
}

func fileAction(ctx context.Context) []ui.Link {
	if visit := ui.Current(ctx); !visit.Actor.IsMember() || visit.Frame.Desk {
		return nil
	}
	return []ui.Link{{Label: "report.new", URL: "/reports/new"}}
}
