package deskpages

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"auditorium/audit/catalog"
	"auditorium/governance/desk"
	"auditorium/governance/findings"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/web/findingpages"
	"auditorium/web/ui"
)

type deskView struct {
	desk.Desk
	query desk.Query
	saved []desk.SavedFilter
}

func (v deskView) filtered() bool { return v.query.Filter != findings.Filter{} || v.query.OnlyNew }

// changedAfter is zero unless only what is new is shown.
func (v deskView) changedAfter() time.Time {
	if v.query.OnlyNew {
		return v.Seen
	}
	return time.Time{}
}

// data makes each bar lead to the findings that it counts.
func (v deskView) data(ctx context.Context, field string, chart desk.Chart) []ui.Datum {
	address := models.DeskPath
	if v.query.OnlyNew {
		address += "?new=true"
	}
	return lists.Map(chart.Bars, func(bar desk.Bar) ui.Datum {
		datum := ui.Datum{Label: cmp.Or(bar.Name, findingpages.ValueName(ctx, field, bar.Value)), Value: bar.Count}
		if month, err := time.Parse(findings.MonthLayout, bar.Value); err == nil && field == "month" {
			datum.Label = i18n.T(ctx, "desk.month", "month", ui.MonthText(ctx, month.Month()), "year", strconv.Itoa(month.Year()))
		}
		if field == "system" {
			bar.Value = catalog.FilterName(models.SystemID(bar.Value), bar.Name)
		}
		if bar.Count > 0 {
			datum.URL = v.query.With(field, bar.Value).On(address) + "#findings"
		}
		return datum
	})
}

// groups cuts a page where one description ends and the next begins.
func groups(entries []desk.Entry) [][]desk.Entry {
	var all [][]desk.Entry
	for i, entry := range entries {
		if i == 0 || entry.Group != entries[i-1].Group {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], entry)
	}
	return all
}

// weight is how severe a finding is, what stands behind it, and how contested it is.
func weight(f findings.Summary) []models.Message {
	var notes []models.Message
	if f.Severity != "" {
		notes = append(notes, models.Msg("finding.severity_is").Phrase("severity", models.Named("severity", f.Severity)))
	}
	notes = append(notes, models.Msg("desk.reports").Count(f.Reports))
	if f.Evidence > 0 {
		notes = append(notes, models.Msg("desk.evidence").Count(f.Evidence))
	}
	if f.Verifications > 0 {
		notes = append(notes, models.Msg("finding.verifications").Count(f.Verifications).Int("understood", f.Understood))
	} else if f.Reports > 0 {
		notes = append(notes, models.Msg("desk.unverified"))
	}
	if f.Surprise > 0 {
		notes = append(notes, models.Msg("finding.surprise").Count(f.Surprise))
	}
	if f.Ballots.Cast() > 0 {
		notes = append(notes, models.Msg("desk.ballots").Int("yes", f.Ballots.Yes).Int("no", f.Ballots.No))
	}
	return notes
}
