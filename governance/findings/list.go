package findings

import (
	"context"
	"iter"
	"slices"
	"time"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Summaries is the standing findings that pass the filter, in brief and newest first.
func (s *Service) Summaries(ctx context.Context, filter Filter, paging models.Paging) (models.Page[*Summary], error) {
	index, err := s.checkedIndex(ctx, filter)
	if err != nil {
		return models.Page[*Summary]{}, err
	}
	return PageOf(index.Standing, paging, (*Summary).Place, index.Matcher(filter))
}

// List is Summaries with each finding whole. A page of large ones ends early.
func (s *Service) List(ctx context.Context, filter Filter, paging models.Paging) (models.Page[Finding], error) {
	brief, err := s.Summaries(ctx, filter, paging)
	if err != nil {
		return models.Page[Finding]{}, err
	}
	brief = shortened(brief, (*Summary).Place)
	outlines, err := s.outlinesOf(ctx, brief.Items)
	if err != nil {
		return models.Page[Finding]{}, err
	}
	return s.wholePage(ctx, brief, outlines, (*Summary).Place)
}

// wholePage gives the outlines of a page of summaries their evidence, and ends the page before MaxEvidence is passed.
func (s *Service) wholePage(ctx context.Context, brief models.Page[*Summary], outlines []Finding, place func(*Summary) Place) (models.Page[Finding], error) {
	page, bytes := models.Page[Finding]{Items: outlines, Next: brief.Next}, 0
	for i, f := range outlines {
		if bytes += omittedBytes(f.Reports); bytes > MaxEvidence && i > 0 {
			last := slices.IndexFunc(brief.Items, func(summary *Summary) bool { return summary.ID == outlines[i-1].ID })
			page = models.Page[Finding]{Items: outlines[:i], Next: place(brief.Items[last]).cursor()}
			break
		}
	}
	return page, loadEvidence(s.DB.Read(ctx), MaxEvidence, page.Items...)
}

// All reads every finding that passes the filter, a few at a time and each as it is when its turn comes.
func (s *Service) All(ctx context.Context, filter Filter) (iter.Seq2[Finding, error], error) {
	return s.AllChangedAfter(ctx, filter, time.Time{})
}

// AllChangedAfter is All for those that arrived or changed after a time.
func (s *Service) AllChangedAfter(ctx context.Context, filter Filter, after time.Time) (iter.Seq2[Finding, error], error) {
	index, err := s.checkedIndex(ctx, filter)
	if err != nil {
		return nil, err
	}
	changed := slices.DeleteFunc(index.Matching(filter), func(f *Summary) bool { return !f.UpdatedAt.After(after) })
	return s.eachWith(s.DB.Read(ctx), idsOf(changed), MaxEvidence), nil
}

// Matching is the standing findings that pass the filter, newest first. The slice is the caller's.
func (index *Index) Matching(filter Filter) []*Summary {
	passes := index.Matcher(filter)
	return slices.DeleteFunc(slices.Clone(index.Standing), func(summary *Summary) bool { return !passes(summary) })
}

func (s *Service) checkedIndex(ctx context.Context, filter Filter) (*Index, error) {
	if err := filter.Check(); err != nil {
		return nil, err
	}
	return s.Index(ctx)
}

func (s *Service) outlinesOf(ctx context.Context, summaries []*Summary) ([]Finding, error) {
	if err := admitOutlines(ctx, summaries); err != nil {
		return nil, err
	}
	var outlines []Finding
	for finding, err := range s.each(s.DB.Read(ctx), idsOf(summaries)) {
		if err != nil {
			return nil, err
		}
		outlines = append(outlines, finding)
	}
	return outlines, nil
}

func idsOf(summaries []*Summary) []models.ID {
	return lists.Map(summaries, func(summary *Summary) models.ID { return summary.ID })
}

// eachWith is each with so many bytes of evidence, which is read for one finding at a time.
func (s *Service) eachWith(tx *database.Tx, ids []models.ID, room int) iter.Seq2[Finding, error] {
	return func(yield func(Finding, error) bool) {
		for finding, err := range s.each(tx, ids) {
			if finding.Reports = slices.Clone(finding.Reports); err == nil {
				err = loadEvidence(tx, room, finding)
			}
			if !yield(finding, err) {
				return
			}
		}
	}
}

// each is the outlines of those findings that still stand.
func (s *Service) each(tx *database.Tx, ids []models.ID) iter.Seq2[Finding, error] {
	return func(yield func(Finding, error) bool) {
		for rest := ids; len(rest) > 0; {
			var views []Finding
			batch, err := NextBatch(tx, rest)
			if rest = rest[len(batch):]; err == nil {
				views, err = s.batch(tx, batch)
			}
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
	return s.Outlines(tx, rows)
}
