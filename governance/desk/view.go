package desk

import (
	"fmt"
	"slices"
	"sort"
	"time"

	"auditorium/governance/findings"
	"auditorium/internal/lists"
	"auditorium/models"
)

// Entry is a finding on the desk.
type Entry struct {
	findings.Summary
	Group     models.ID      `json:"group" doc:"Shared by findings that are one description in several communities. They stand together."`
	GroupSize int            `json:"group_size"`
	BasedOn   *models.Source `json:"based_on,omitempty" doc:"The finding that it was taken up from."`
	New       bool           `json:"new" doc:"It arrived or changed since the caller's last visit."`

	place findings.Place
}

// view is the desk under one selection.
type view struct {
	// entries has the group with the newest finding first, and each group's oldest finding at its head.
	entries []*Entry
	charts  Charts
	// changes is when each finding last changed, in order.
	changes []time.Time
}

func newView(matching []*findings.Summary, l lineage) *view {
	v := &view{charts: chart(matching)}
	groups := map[string][]*findings.Summary{}
	for _, f := range matching {
		root := l.root(f.Origin.URL)
		groups[root], v.changes = append(groups[root], f), append(v.changes, f.UpdatedAt)
	}
	for _, group := range groups {
		newest, oldest := group[0], group[len(group)-1]
		for _, f := range group {
			entry := &Entry{Summary: *f, Group: oldest.ID, GroupSize: len(group)}
			entry.place = findings.Place{Rank: newest.Place().Rank, Key: fmt.Sprintf("%s %020d %s", oldest.ID, max(f.PublishedAt.UnixMicro(), 0), f.ID)}
			if source, taken := l.sources[f.ID]; taken {
				entry.BasedOn = &source
			}
			v.entries = append(v.entries, entry)
		}
	}
	slices.SortFunc(v.entries, func(a, b *Entry) int { return a.place.Compare(b.place) })
	slices.SortFunc(v.changes, time.Time.Compare)
	return v
}

func (v *view) changedAfter(seen time.Time) int {
	return len(v.changes) - sort.Search(len(v.changes), func(i int) bool { return v.changes[i].After(seen) })
}

// page copies its entries, since what is new depends on the reader.
func (v *view) page(paging models.Paging, seen time.Time) (models.Page[Entry], error) {
	shared, err := findings.PageOf(v.entries, paging, func(e *Entry) findings.Place { return e.place }, nil)
	return models.Page[Entry]{Next: shared.Next, Items: lists.Map(shared.Items, func(e *Entry) Entry {
		own := *e
		own.New = e.UpdatedAt.After(seen)
		return own
	})}, err
}
