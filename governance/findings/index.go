package findings

import (
	"context"
	"slices"
	"sync"
	"time"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// batchSize bounds how many whole findings, evidence and all, are in memory at once.
const batchSize = 50

// Index is every finding in brief, as of one public version of the instance. It is shared, and never changes.
//
// Filters run on it and not in SQL, because a finding inherits labels from its reports only while they consent.
type Index struct {
	Version int64
	// Standing is the findings that stand, newest first.
	Standing []Summary
	// Gone is those that were withdrawn or hidden, the latest change first.
	Gone []Tombstone
	// ChangedAt is the latest change to any of them.
	ChangedAt time.Time
}

// Tombstone is all that is told of a finding that no longer stands.
type Tombstone struct {
	ID  models.ID
	URL string
	At  time.Time
}

type indexCache struct {
	// building lets one reader rebuild while the rest wait for its result.
	building sync.Mutex
	latest   *Index
}

// Index is the index as of now. It takes one query, unless something public has changed in any process.
func (s *Service) Index(ctx context.Context) (*Index, error) {
	tx := s.DB.Read(ctx)
	version, err := database.Only(database.Column[int64](tx.Model(&models.Instance{}), "public_version"))
	if err != nil {
		return nil, err
	}
	s.indexes.building.Lock()
	defer s.indexes.building.Unlock()
	if latest := s.indexes.latest; latest != nil && latest.Version >= version {
		return latest, nil
	}
	index, err := s.buildIndex(tx)
	if err != nil {
		return nil, err
	}
	s.indexes.latest = index
	return index, nil
}

func (s *Service) buildIndex(tx *database.Tx) (*Index, error) {
	// The version is read first, so that an index is never older than it says.
	instance, err := database.Instance(tx)
	if err != nil {
		return nil, err
	}
	index := &Index{Version: instance.PublicVersion}
	ids, err := database.Column[models.ID](policies.Findings(tx), "findings.id")
	if err != nil {
		return nil, err
	}
	for finding, err := range s.each(tx, ids) {
		if err != nil {
			return nil, err
		}
		index.Standing = append(index.Standing, Summarise(finding))
		index.ChangedAt = later(index.ChangedAt, finding.UpdatedAt)
	}
	slices.SortFunc(index.Standing, func(a, b Summary) int { return a.Place().compare(b.Place()) })
	gone, err := database.All[models.Finding](tx.Select("id", "updated_at").
		Where("id NOT IN (?)", policies.Findings(tx).Select("findings.id")).Order("updated_at DESC, id DESC"))
	for _, row := range gone {
		index.Gone = append(index.Gone, Tombstone{ID: row.ID, URL: s.frame(row).URL, At: row.UpdatedAt})
		index.ChangedAt = later(index.ChangedAt, row.UpdatedAt)
	}
	return index, err
}

// Matching is the standing findings that pass the filter, newest first. The slice is the caller's.
func (index *Index) Matching(filter Filter) []Summary {
	passes := filter.Matcher()
	var matching []Summary
	for _, summary := range index.Standing {
		if passes(summary) {
			matching = append(matching, summary)
		}
	}
	return matching
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
