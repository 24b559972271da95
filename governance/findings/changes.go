package findings

import (
	"context"
	"slices"
	"strings"
	"time"

	"auditorium/internal/lists"
	"auditorium/models"
)

// Changes is the findings that changed here at or after a time, the earliest change first. It has every withdrawal
// whatever the filter, since nothing is left of a withdrawn finding to filter by. A finding outside the filter that has lost
// someone's words is listed as a withdrawal too: it may have been inside, and what it was then is not kept.
func (s *Service) Changes(ctx context.Context, filter Filter, since time.Time, paging models.Paging) (models.Page[Finding], error) {
	index, err := s.checkedIndex(ctx, filter)
	if err != nil {
		return models.Page[Finding]{}, err
	}
	start, _ := slices.BinarySearchFunc(index.changes, since, func(change *Summary, at time.Time) int { return change.UpdatedAt.Compare(at) })
	place := func(change *Summary) Place { return Place{change.UpdatedAt.UnixMicro(), string(change.ID)} }
	passes := index.Matcher(filter)
	concerns := func(change *Summary) bool { return change.gone || change.tookBackSince(since) || passes(change) }
	brief, err := PageOf(index.changes[start:], paging, place, concerns)
	if err != nil {
		return models.Page[Finding]{}, err
	}
	brief = shortened(brief, place)
	items, err := s.changed(ctx, brief.Items, passes)
	if err != nil {
		return models.Page[Finding]{}, err
	}
	return s.wholePage(ctx, brief, items, place)
}

// ParseTime reads a moment in RFC 3339, or a day.
func ParseTime(field, text string) (time.Time, error) {
	for _, layout := range []string{time.RFC3339Nano, time.DateOnly} {
		// The plus of a zone arrives as a space when it was not escaped.
		if since, err := time.Parse(layout, strings.ReplaceAll(text, " ", "+")); err == nil {
			return since, nil
		}
	}
	return time.Time{}, models.Invalid(field, models.Msg("finding.error.time"))
}

// News is what a feed shows.
type News struct {
	Community string
	// ChangedAt is the latest change to any finding, since one that has left the filter changes the feed too.
	ChangedAt time.Time
	// Findings has the latest change first, and includes withdrawals as Changes does.
	Findings []Finding
}

// News is the latest changes: so many findings that stand, or fewer if they are very large, and at most as many withdrawals among them.
func (s *Service) News(ctx context.Context, filter Filter, most int) (News, error) {
	index, err := s.checkedIndex(ctx, filter)
	if err != nil {
		return News{}, err
	}
	var latest []*Summary
	passes, standing, bytes := index.Matcher(filter), 0, 0
	for _, change := range slices.Backward(index.changes) {
		if standing == most || bytes >= maxOutlines {
			break
		}
		if !change.gone && passes(change) {
			latest, standing, bytes = append(latest, change), standing+1, bytes+change.size
		} else if (change.gone || change.takenBackAt != nil) && len(latest)-standing < most {
			latest = append(latest, change)
		}
	}
	outlines, err := s.changed(ctx, latest, passes)
	return News{Community: index.Community, ChangedAt: index.ChangedAt(), Findings: outlines}, err
}

func (s *Summary) tookBackSince(since time.Time) bool {
	return s.takenBackAt != nil && !s.takenBackAt.Before(since)
}

// changed reads the outline of each finding as it is now, or its withdrawal.
func (s *Service) changed(ctx context.Context, changes []*Summary, passes func(*Summary) bool) ([]Finding, error) {
	outside := func(change *Summary) bool { return !change.gone && !passes(change) }
	standing, err := s.outlinesOf(ctx, slices.DeleteFunc(slices.Clone(changes), outside))
	return lists.Map(changes, func(change *Summary) Finding {
		if i := slices.IndexFunc(standing, func(f Finding) bool { return f.ID == change.ID }); i >= 0 {
			return standing[i]
		}
		return Finding{ID: change.ID, URL: change.URL, Origin: change.Origin, Withdrawn: true, LeftFilter: outside(change), UpdatedAt: change.UpdatedAt}
	}), err
}
