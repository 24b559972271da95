package findings

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Matching is the standing findings that pass the filter, in brief and newest first.
func (s *Service) Matching(ctx context.Context, filter Filter) ([]Summary, error) {
	if err := filter.Check(); err != nil {
		return nil, err
	}
	index, err := s.Index(ctx)
	if err != nil {
		return nil, err
	}
	return index.Matching(filter), nil
}

// Summaries is one page of Matching.
func (s *Service) Summaries(ctx context.Context, filter Filter, paging models.Paging) (models.Page[Summary], error) {
	matching, err := s.Matching(ctx, filter)
	if err != nil {
		return models.Page[Summary]{}, err
	}
	return PageOf(matching, paging, Summary.Place)
}

// List is the findings that stand, newest first.
func (s *Service) List(ctx context.Context, filter Filter, paging models.Paging) (models.Page[Finding], error) {
	brief, err := s.Summaries(ctx, filter, paging)
	if err != nil {
		return models.Page[Finding]{}, err
	}
	whole, err := s.Whole(ctx, brief.Items)
	return models.Page[Finding]{Items: whole, Next: brief.Next}, err
}

// Changes is the findings that changed here at or after a time, the earliest change first. It has every withdrawal
// whatever the filter, since nothing is left of a withdrawn finding to filter by.
func (s *Service) Changes(ctx context.Context, filter Filter, since time.Time, paging models.Paging) (models.Page[Finding], error) {
	if err := filter.Check(); err != nil {
		return models.Page[Finding]{}, err
	}
	index, err := s.Index(ctx)
	if err != nil {
		return models.Page[Finding]{}, err
	}
	changes := index.Matching(filter)
	for _, gone := range index.Gone {
		changes = append(changes, Summary{ID: gone.ID, URL: gone.URL, UpdatedAt: gone.At})
	}
	changes = slices.DeleteFunc(changes, func(change Summary) bool { return change.UpdatedAt.Before(since) })
	place := func(change Summary) Place { return Place{change.UpdatedAt.UnixMicro(), change.ID} }
	slices.SortFunc(changes, func(a, b Summary) int { return place(a).compare(place(b)) })
	brief, err := PageOf(changes, paging, place)
	if err != nil {
		return models.Page[Finding]{}, err
	}
	standing, err := s.Whole(ctx, brief.Items)
	items := database.Map(brief.Items, func(change Summary) Finding {
		if i := slices.IndexFunc(standing, func(f Finding) bool { return f.ID == change.ID }); i >= 0 {
			return standing[i]
		}
		return Finding{ID: change.ID, URL: change.URL, Withdrawn: true, UpdatedAt: change.UpdatedAt}
	})
	return models.Page[Finding]{Items: items, Next: brief.Next}, err
}

// Whole is Each, collected.
func (s *Service) Whole(ctx context.Context, summaries []Summary) ([]Finding, error) {
	var whole []Finding
	for finding, err := range s.Each(ctx, summaries) {
		if err != nil {
			return nil, err
		}
		whole = append(whole, finding)
	}
	return whole, nil
}

// Each reads the summarised findings in order, a few at a time and as they are now. It skips any that no longer stand.
func (s *Service) Each(ctx context.Context, summaries []Summary) iter.Seq2[Finding, error] {
	return s.each(s.DB.Read(ctx), database.Map(summaries, func(summary Summary) models.ID { return summary.ID }))
}

func (s *Service) each(tx *database.Tx, ids []models.ID) iter.Seq2[Finding, error] {
	return func(yield func(Finding, error) bool) {
		for batch := range slices.Chunk(ids, batchSize) {
			views, err := s.batch(tx, batch)
			if err != nil {
				yield(Finding{}, err)
				return
			}
			for _, view := range views {
				if !yield(view, nil) {
					return
				}
			}
		}
	}
}

func (s *Service) batch(tx *database.Tx, ids []models.ID) ([]Finding, error) {
	rows, err := database.All[models.Finding](policies.Findings(tx).Where("findings.id IN ?", ids))
	if err != nil {
		return nil, err
	}
	slices.SortFunc(rows, func(a, b models.Finding) int { return slices.Index(ids, a.ID) - slices.Index(ids, b.ID) })
	return s.Views(tx, rows)
}

// Place is where an item stands in a list that is sorted by rank and then by id.
type Place struct {
	rank int64
	id   models.ID
}

// Place is the finding's in a list with the newest first.
func (s Summary) Place() Place { return Place{-s.PublishedAt.UnixMicro(), s.ID} }

func (p Place) compare(other Place) int {
	return cmp.Or(cmp.Compare(p.rank, other.rank), cmp.Compare(p.id, other.id))
}

// PageOf pages a sorted list by key, so that a withdrawal between two requests makes neither skip nor repeat anything.
func PageOf[T any](items []T, paging models.Paging, place func(T) Place) (models.Page[T], error) {
	if paging.After != "" {
		var after Place
		if _, err := fmt.Sscanf(string(paging.After), "%d_%s", &after.rank, &after.id); err != nil {
			return models.Page[T]{}, models.Invalid("after", models.Msg("error.bad_cursor"))
		}
		start, found := slices.BinarySearchFunc(items, after, func(item T, p Place) int { return place(item).compare(p) })
		if found {
			start++
		}
		items = items[start:]
	}
	if len(items) <= paging.Size() {
		return models.Page[T]{Items: items}, nil
	}
	last := place(items[paging.Size()-1])
	return models.Page[T]{Items: items[:paging.Size()], Next: models.Cursor(fmt.Sprintf("%d_%s", last.rank, last.id))}, nil
}
