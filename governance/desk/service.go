// Package desk makes sense of findings in bulk, local and received alike: it counts them, groups those that say the
// same, and follows what became of them system by system.
//
// It also keeps a team's own work on them, which nothing outside this package reads.
//
// It never ranks. Lists go by date unless the reader sorts them, and a minority's finding is left out only by a filter that the reader has set.
package desk

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/models"
)

// keptViews bounds the memory that filters, which anyone can vary, may take.
const keptViews = 64

// Service reads the desk, and keeps each reader's saved filters and place.
type Service struct {
	DB       *database.DB
	Site     models.Site
	Findings *findings.Service

	latest atomic.Pointer[survey]
}

// survey is all that is worked out from one version of the index. It is shared between requests, so that a page costs
// the same however many findings there are.
type survey struct {
	index   *findings.Index
	lineage lineage
	systems func() []System
	views   *lru.Cache[selection, *view]
}

// selection is a filter and, unless it is zero, a time after which a finding must have changed.
type selection struct {
	findings.Filter
	after time.Time
}

func (s *Service) survey(ctx context.Context) (*survey, error) {
	index, err := s.Findings.Index(ctx)
	if err != nil {
		return nil, err
	}
	known := s.latest.Load()
	if known != nil && known.index.Version >= index.Version {
		return known, nil
	}
	fresh := &survey{index: index, systems: sync.OnceValue(func() []System { return tallySystems(s.Site, index.Standing) })}
	if fresh.lineage, err = readLineage(s.DB.Read(ctx), index.Standing); err != nil {
		return nil, err
	}
	if fresh.views, err = lru.New[selection, *view](keptViews); err != nil {
		return nil, err
	}
	s.latest.CompareAndSwap(known, fresh)
	return fresh, nil
}

func (s *survey) view(chosen selection) *view {
	if kept, ok := s.views.Get(chosen); ok {
		return kept
	}
	matching := slices.DeleteFunc(s.index.Matching(chosen.Filter), func(f *findings.Summary) bool { return !f.UpdatedAt.After(chosen.after) })
	built := newView(matching, s.lineage)
	s.views.Add(chosen, built)
	return built
}
