package accountpages

import (
	"context"
	"io"
	"slices"
	"strconv"
	"strings"

	"auditorium/audit/work"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/internal/sheet"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

// listedDays is how many days of work the page shows. The statement has them all.
const listedDays = 31

// MountWork adds the pages.
func MountWork(router *page.Router, service *work.Service) {
	router.Get("/me/work", func(r *page.Request) error {
		record, err := service.Record(r.Context(), r.Actor, readPeriod(r))
		show := func(r *page.Request) error { return r.Render(workPage(readPeriod(r), record)) }
		if models.IsKind(err, models.KindInvalid) {
			return r.Retry(err, show)
		} else if err != nil {
			return err
		}
		return show(r)
	})
	router.Get("/me/work/statement.csv", func(r *page.Request) error {
		return r.Download("statement-of-work.csv", sheet.MediaType, func(out io.Writer) error {
			return service.WriteStatement(r.Context(), r.Actor, readPeriod(r), out)
		})
	})
}

func readPeriod(r *page.Request) work.Period {
	return work.Period{From: models.Day(r.Query("from")), To: models.Day(r.Query("to")), Anonymous: r.Query("anonymous") == ui.Checked}
}

func activityKey(a work.Activity) models.Key { return models.Named("work.activity", a.Name).Key }

func totals(ctx context.Context, record work.Record) []ui.Datum {
	links := map[string]string{"runs": "/runs", "flags": "/me/timeline", "reports": "/reports?mine=true", "comments": "/me/comments"}
	return lists.Map(record.Totals.Activities(), func(a work.Activity) ui.Datum {
		return ui.Datum{Label: i18n.T(ctx, activityKey(a)), Value: a.Count, URL: links[a.Name]}
	})
}

func columns() []models.Key {
	return append([]models.Key{"work.day"}, lists.Map(work.Counts{}.Activities(), activityKey)...)
}

func latestDays(record work.Record) []work.Day {
	days := slices.Clone(record.Days[max(len(record.Days)-listedDays, 0):])
	slices.Reverse(days)
	return days
}

// statement is the record in words, to paste into a form or a letter.
func statement(ctx context.Context, record work.Record) string {
	lines := []string{i18n.N(ctx, "work.statement.text", len(record.Days), "member", record.Member, "site", string(record.Site),
		"community", ui.Current(ctx).Frame.Community, "from", ui.DateText(ctx, record.From.Start()), "to", ui.DateText(ctx, record.To.Start())), ""}
	for _, a := range record.Totals.Activities() {
		lines = append(lines, i18n.T(ctx, "work.statement.line", "activity", i18n.T(ctx, activityKey(a)), "number", strconv.Itoa(a.Count)))
	}
	return strings.Join(lines, "\n")
}
