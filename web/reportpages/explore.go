package reportpages

import (
	"context"
	"slices"
	"strconv"

	"auditorium/audit/catalog"
	"auditorium/audit/reports"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

// MountCoverage adds the page.
func MountCoverage(router *page.Router, service *reports.Service) {
	router.Get("/explore", func(r *page.Request) error {
		counts, err := service.Coverage(r.Context(), r.Actor)
		if err != nil {
			return err
		}
		return r.Render(explorePage(counts))
	})
}

// plotter leads each bar and cell to its reports: those of a drive, or all of them.
type plotter struct{ drive models.ID }

func (p plotter) list(namesAndValues ...string) string {
	return ListURL(append(namesAndValues, "drive", string(p.drive))...)
}

func (p plotter) tags(ctx context.Context, counts []reports.TagCount) []ui.Datum {
	return lists.Map(counts, func(c reports.TagCount) ui.Datum {
		field := "tag"
		if slices.Contains(catalog.Groups(), c.Tag) {
			field = "group"
		}
		return ui.Datum{Label: TagLabel(ctx, c.Tag), Value: c.Reports, URL: p.list(field, string(c.Tag))}
	})
}

func (p plotter) chips(ctx context.Context, counts []reports.TagCount) []ui.Link {
	return lists.Map(p.tags(ctx, counts), func(d ui.Datum) ui.Link { return ui.Link{Text: d.Label, URL: d.URL, Count: d.Value} })
}

func (p plotter) systems(counts []reports.SystemCount) []ui.Datum {
	return lists.Map(counts, func(c reports.SystemCount) ui.Datum {
		return ui.Datum{Label: c.Name, Value: c.Reports, URL: p.list("system", catalog.FilterName(c.System, c.Name))}
	})
}

// pairs has a column for each theme, so that it fits a phone, and a row for each group.
func (p plotter) pairs(ctx context.Context, counts []reports.PairCount) ui.Matrix {
	groups := catalog.Groups()
	matrix := ui.Matrix{Cells: make([][]ui.Datum, len(groups))}
	for _, group := range groups {
		matrix.Rows = append(matrix.Rows, TagLabel(ctx, group))
	}
	for _, theme := range catalog.Themes() {
		matrix.Columns = append(matrix.Columns, TagLabel(ctx, theme.Tag))
	}
	for _, pair := range counts {
		row := slices.Index(groups, pair.Group)
		matrix.Cells[row] = append(matrix.Cells[row], ui.Datum{Value: pair.Reports, URL: p.list("tag", string(pair.Theme), "group", string(pair.Group))})
	}
	return matrix
}

func reported(counts []reports.TagCount) []reports.TagCount {
	return slices.DeleteFunc(slices.Clone(counts), func(c reports.TagCount) bool { return c.Reports == 0 })
}

func unreported(counts []reports.TagCount) []reports.TagCount {
	return slices.DeleteFunc(slices.Clone(counts), func(c reports.TagCount) bool { return c.Reports > 0 })
}

func investigate(ctx context.Context) []ui.Link {
	if !ui.Current(ctx).Actor.IsMember() {
		return nil
	}
	return []ui.Link{{Label: "explore.investigate", URL: "/workbench"}}
}

// DayLabel is short enough for a column of a chart.
func DayLabel(ctx context.Context, day models.Day) string {
	return i18n.T(ctx, "explore.day", "day", strconv.Itoa(day.Start().Day()), "month", ui.MonthText(ctx, day.Start().Month()))
}
