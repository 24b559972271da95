package findings

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"auditorium/audit/catalog"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// batchSize bounds how many findings are in memory at once.
const batchSize = 50

// Index is every finding in brief, as of one public version of the instance. It is shared, and never changes.
//
// Filters run on it and not in SQL, because a finding inherits labels from its reports only while they consent.
type Index struct {
	Version int64
	// Community is this one's name.
	Community string
	// Standing is the findings that stand, newest first.
	Standing []*Summary
	// changes is those and the ones that are gone, the earliest change first.
	changes []*Summary
	merges  catalog.Merges
}

// ChangedAt is the latest change to any finding.
func (index *Index) ChangedAt() time.Time {
	if len(index.changes) == 0 {
		return time.Time{}
	}
	return index.changes[len(index.changes)-1].UpdatedAt
}

// Matcher is the filter's, under this community's merges of systems and tags.
func (index *Index) Matcher(filter Filter) func(*Summary) bool { return filter.Matcher(index.merges) }

// SystemID is the id under which a system of this name is filed.
func (index *Index) SystemID(name string) models.SystemID { return index.merges.System(name) }

type indexCache struct {
	// building lets one reader rebuild while the rest wait for its result.
	building sync.Mutex
	latest   Index
}

// Index is the index as of now. It takes one query, unless something public has changed in any process; then only the
// findings that the change touched are composed again.
func (s *Service) Index(ctx context.Context) (*Index, error) {
	tx := s.DB.Read(ctx)
	// The version is read first, so that an index is never older than it says.
	instance, err := database.Instance(tx)
	if err != nil {
		return nil, err
	}
	s.indexes.building.Lock()
	defer s.indexes.building.Unlock()
	index := s.indexes.latest
	if index.Version < instance.PublicVersion {
		if index, err = s.rebuild(tx, instance, index); err != nil {
			return nil, err
		}
		s.indexes.latest = index
	}
	return &index, nil
}

func (s *Service) rebuild(tx *database.Tx, instance models.Instance, old Index) (Index, error) {
	rules, err := s.Policy.Version(tx, instance.CharterVersion)
	if err != nil {
		return old, err
	}
	index := Index{Version: instance.PublicVersion, Community: rules.About.Name}
	if index.merges, err = catalog.LoadMerges(tx); err != nil {
		return old, err
	}
	if index.Standing, err = s.summaries(tx, index.merges, old.Standing); err != nil {
		return old, err
	}
	gone, err := database.All[models.Finding](tx.Select("id", "remote_iri", "updated_at").Where("id NOT IN (?)", policies.Findings(tx).Select("findings.id")))
	index.changes = slices.Concat(index.Standing, lists.Map(gone, func(row models.Finding) *Summary {
		return &Summary{ID: row.ID, URL: s.header(row).URL, Origin: Origin{Local: row.Local()}, UpdatedAt: row.UpdatedAt, gone: true}
	}))
	slices.SortFunc(index.Standing, func(a, b *Summary) int { return a.Place().Compare(b.Place()) })
	slices.SortFunc(index.changes, func(a, b *Summary) int { return cmp.Or(a.UpdatedAt.Compare(b.UpdatedAt), cmp.Compare(a.ID, b.ID)) })
	return index, err
}

// summaries keeps each of the old ones whose record has not been touched since.
func (s *Service) summaries(tx *database.Tx, merges catalog.Merges, old []*Summary) ([]*Summary, error) {
	rows, err := database.Keyed(policies.Findings(tx).Select("findings.id", "findings.touches", "findings.updated_at", "findings.taken_back_at"),
		func(row models.Finding) models.ID { return row.ID })
	if err != nil {
		return nil, err
	}
	summaries := make([]*Summary, 0, len(rows))
	for _, summary := range old {
		if row, stands := rows[summary.ID]; stands && row.Touches == summary.touches && row.UpdatedAt.Equal(summary.UpdatedAt) {
			summaries = append(summaries, summary)
			delete(rows, summary.ID)
		}
	}
	for finding, err := range s.each(tx, slices.Collect(maps.Keys(rows))) {
		if err != nil {
			return nil, err
		}
		summary := Summarise(finding, merges)
		summary.touches, summary.takenBackAt, summary.size = rows[finding.ID].Touches, rows[finding.ID].TakenBackAt, finding.size()
		summaries = append(summaries, summary)
	}
	return summaries, nil
}
