package findingpages

import (
	"cmp"
	"context"
	"net/url"
	"slices"

	"auditorium/governance/findings"
	"auditorium/models"
	"auditorium/web/ui"
)

// The query parameters that page a finding's reports and its dissent, each apart from the other.
const (
	reportsParam = "reports_after"
	dissentParam = "dissent_after"
)

const (
	reportsOnPage = 10
	dissentOnPage = 25
)

// parts is the reports and dissent that one page shows.
type parts struct {
	reports  models.Page[findings.Report]
	dissents models.Page[findings.Dissent]
}

func partsOf(f findings.Finding, query func(name string) string) (parts, error) {
	reports, reportsErr := f.ReportPage(models.Paging{After: models.Cursor(query(reportsParam)), Limit: reportsOnPage})
	dissents, dissentErr := f.DissentPage(models.Paging{After: models.Cursor(query(dissentParam)), Limit: dissentOnPage})
	return parts{reports, dissents}, cmp.Or(reportsErr, dissentErr)
}

func queryOf(ctx context.Context) url.Values {
	here := ui.Current(ctx).URL
	return here.Query()
}

// turnTo is this page with one of its lists at another place, and the other as it is.
func turnTo(ctx context.Context, param string, after models.Cursor, anchor string) string {
	query := queryOf(ctx)
	if query.Del(param); after != "" {
		query.Set(param, string(after))
	}
	return "?" + query.Encode() + "#" + anchor
}

// orphanNote introduces replies whose parent is not on the page.
func orphanNote(c findings.Content, t thread) models.Key {
	switch {
	case t.opening != nil:
		return ""
	case slices.ContainsFunc(c.Dissents, func(d findings.Dissent) bool { return d.ID == t.replies[0].Parent }):
		return "finding.dissent.parent_earlier"
	case c.Incomplete:
		return "finding.dissent.parent_absent"
	}
	return "finding.dissent.parent_kept"
}
