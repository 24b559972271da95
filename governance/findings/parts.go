package findings

import (
	"context"
	"fmt"
	"slices"

	"auditorium/models"
)

// Reports is one page of a finding's reports, each with all of its evidence.
func (s *Service) Reports(ctx context.Context, id models.ID, paging models.Paging) (models.Page[Report], error) {
	f, err := s.Outline(ctx, id)
	if err != nil {
		return models.Page[Report]{}, err
	}
	page, err := f.ReportPage(paging)
	if err == nil {
		page.Items, err = s.WithEvidence(ctx, f, page.Items...)
	}
	return page, err
}

// Dissents is one page of the dissent that travels with a finding.
func (s *Service) Dissents(ctx context.Context, id models.ID, paging models.Paging) (models.Page[Dissent], error) {
	f, err := s.Outline(ctx, id)
	if err != nil {
		return models.Page[Dissent]{}, err
	}
	return f.DissentPage(paging)
}

// ReportPage is some of the reports, the earliest first. A page of long ones ends early.
func (c Content) ReportPage(paging models.Paging) (models.Page[Report], error) {
	place := func(r Report) Place { return Place{r.CreatedAt.UnixMicro(), string(r.ID)} }
	page, err := PageOf(sortedBy(c.Reports, place), paging, place, nil)
	bytes := 0
	for i, report := range page.Items {
		if bytes += omittedBytes([]Report{report.WithoutEvidence()}); bytes > pageEvidence && i > 0 {
			return models.Page[Report]{Items: page.Items[:i], Next: place(page.Items[i-1]).cursor()}, nil
		}
	}
	return page, err
}

// DissentPage is some of the dissent, thread by thread, each parent before its replies.
func (c Content) DissentPage(paging models.Paging) (models.Page[Dissent], error) {
	// Dissent comes oldest first. Replies to one that stayed with the community are a thread of their own.
	threads := map[models.ID]Place{}
	for _, d := range c.Dissents {
		thread, known := threads[d.Parent]
		if !known {
			thread = Place{d.CreatedAt.UnixMicro(), string(d.ID)}
			if d.Parent != "" {
				threads[d.Parent] = thread
			}
		}
		threads[d.ID] = thread
	}
	place := func(d Dissent) Place {
		thread := threads[d.ID]
		if thread.Key == string(d.ID) {
			return thread
		}
		return Place{thread.Rank, fmt.Sprintf("%s %020d %s", thread.Key, d.CreatedAt.UnixMicro(), d.ID)}
	}
	return PageOf(sortedBy(c.Dissents, place), paging, place, nil)
}

func sortedBy[T any](items []T, place func(T) Place) []T {
	return slices.SortedFunc(slices.Values(items), func(a, b T) int { return place(a).Compare(place(b)) })
}
