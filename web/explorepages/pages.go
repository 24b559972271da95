// Package explorepages shows what others are auditing, and what nobody has looked at yet.
package explorepages

import (
	"context"
	"slices"
	"strconv"

	"auditorium/audit/catalog"
	"auditorium/audit/coverage"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/reportpages"
	"auditorium/web/ui"
)

// Mount adds the page.
func Mount(router *page.Router, service *coverage.Service) {
	router.Get("/explore", func(r *page.Request) error {
		counts, err := service.Get(r.Context(), r.Actor)
		if err != nil {
			return err
		}
		return r.Render(explorePage(counts))
	})
}

// plotter leads each bar and cell to its reports: those of a drive, or all of them.
type plotter struct{ drive models.ID }

func (p plotter) list(namesAndValues ...string) string {
	return reportpages.ListURL(append(namesAndValues, "drive", string(p.drive))...)
}

func (p plotter) tags(ctx context.Context, counts []coverage.TagCount) []ui.Datum {
	return database.Map(counts, func(c coverage.TagCount) ui.Datum {
		field := "tag"
		if slices.Contains(catalog.Groups(), c.Tag) {
			field = "group"
		}
		return ui.Datum{Label: reportpages.TagLabel(ctx, c.Tag), Value: c.Reports, URL: p.list(field, string(c.Tag))}
	})
}

func (p plotter) chips(ctx context.Context, counts []coverage.TagCount) []ui.Link {
	return database.Map(p.tags(ctx, counts), func(d ui.Datum) ui.Link { return ui.Link{Text: d.Label, URL: d.URL, Count: d.Value} })
}

func (p plotter) systems(counts []coverage.SystemCount) []ui.Datum {
	return database.Map(counts, func(c coverage.SystemCount) ui.Datum {
		return ui.Datum{Label: c.Name, Value: c.Reports, URL: p.list("system", catalog.FilterName(c.System, c.Name))}
	})
}

// pairs has a column for each theme, so that it fits a phone, and a row for each group.
func (p plotter) pairs(ctx context.Context, counts []coverage.PairCount) ui.Matrix {
	groups := catalog.Groups()
	matrix := ui.Matrix{Cells: make([][]ui.Datum, len(groups))}
	for _, group := range groups {
		matrix.Rows = append(matrix.Rows, reportpages.TagLabel(ctx, group))
	}
	for _, theme := range catalog.Themes() {
		matrix.Columns = append(matrix.Columns, reportpages.TagLabel(ctx, theme.Tag))
	}
	for _, pair := range counts {
		row := slices.Index(groups, pair.Group)
		matrix.Cells[row] = append(matrix.Cells[row], ui.Datum{Value: pair.Reports, URL: p.list("tag", string(pair.Theme), "group", string(pair.Group))})
	}
	return matrix
}

func reported(counts []coverage.TagCount) []coverage.TagCount {
	return slices.DeleteFunc(slices.Clone(counts), func(c coverage.TagCount) bool { return c.Reports == 0 })
}

func unreported(counts []coverage.TagCount) []coverage.TagCount {
	return slices.DeleteFunc(slices.Clone(counts), func(c coverage.TagCount) bool { return c.Reports > 0 })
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
