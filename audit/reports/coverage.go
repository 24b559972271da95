package reports

import (
	"cmp"
	"context"
	"slices"

	"auditorium/audit/catalog"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

const (
	// maxNamed bounds the charts of names that members make up.
	maxNamed = 8
	// extremes is how many tags are pointed out as the most, and as the least, explored.
	extremes = 4
)

// Coverage counts the shared reports that one viewer may see. A private or hidden report is in no count.
type Coverage struct {
	Reports   int           `json:"reports"`
	Themes    []TagCount    `json:"themes" doc:"Each counts a report once, however many of its sub-types the report has."`
	Harms     []TagCount    `json:"harms" doc:"Every sub-type, the most reported first."`
	Groups    []TagCount    `json:"groups" doc:"Every built-in group, the most reported first."`
	OwnHarms  []TagCount    `json:"own_harms" doc:"The most used of members' own tags."`
	OwnGroups []TagCount    `json:"own_groups"`
	Systems   []SystemCount `json:"systems" doc:"The most reported."`
	Pairs     []PairCount   `json:"pairs" doc:"Every theme with every built-in group."`
	Most      []TagCount    `json:"most_explored"`
	Least     []TagCount    `json:"least_explored"`
}

// TagCount is how many reports have a tag.
type TagCount struct {
	Tag     models.Tag `json:"tag"`
	Reports int        `json:"reports"`
}

// SystemCount is how many reports are about a system.
type SystemCount struct {
	System  models.SystemID `json:"system"`
	Name    string          `json:"name" doc:"The catalogue's name for it, or else as its latest report spells it."`
	Reports int             `json:"reports"`
}

// PairCount is how many reports have both a theme and a group.
type PairCount struct {
	Theme   models.Tag `json:"theme"`
	Group   models.Tag `json:"group"`
	Reports int        `json:"reports"`
}

// Coverage counts what has been reported, to show what has not. It reads the tallies that the database keeps,
// so its work does not grow with the number of reports.
func (s *Service) Coverage(ctx context.Context, actor models.Actor) (Coverage, error) {
	return ReadCoverage(s.DB.Read(ctx), actor, policies.Shelf(actor))
}

// ReadCoverage is the coverage on a shelf of tallies that the viewer may see.
func ReadCoverage(tx *database.Tx, viewer models.Actor, shelf models.Shelf) (Coverage, error) {
	totals, err := TallyTotals(tx, shelf, models.FacetAll, models.FacetTag, models.FacetPair)
	if err != nil {
		return Coverage{}, err
	}
	c := builtIn(totals)
	harms, harmsErr := largest(tx, shelf, models.FacetOwnHarm)
	groups, groupsErr := largest(tx, shelf, models.FacetOwnGroup)
	systems, systemsErr := systemCounts(tx, viewer, shelf)
	tagCount := func(t models.ReportTally) TagCount { return TagCount{models.Tag(t.Name), t.Total} }
	c.OwnHarms, c.OwnGroups = lists.Map(harms, tagCount), lists.Map(groups, tagCount)
	c.Systems = systems
	return c, cmp.Or(harmsErr, groupsErr, systemsErr)
}

// TallyTotals is every tally of the given kinds on a shelf.
func TallyTotals(tx *database.Tx, shelf models.Shelf, kinds ...models.FacetKind) (map[models.Facet]int, error) {
	rows, err := database.All[models.ReportTally](tx.Where("shelf = ? AND kind IN ?", shelf, kinds))
	totals := make(map[models.Facet]int, len(rows))
	for _, row := range rows {
		totals[row.Facet] = row.Total
	}
	return totals, err
}

func largest(tx *database.Tx, shelf models.Shelf, kind models.FacetKind) ([]models.ReportTally, error) {
	return database.All[models.ReportTally](tx.Where("shelf = ? AND kind = ?", shelf, kind).Order("total DESC, name").Limit(maxNamed))
}

// builtIn has the catalogue's tags whether or not anyone has used them, since the gaps are the point.
func builtIn(totals map[models.Facet]int) Coverage {
	count := func(tag models.Tag) TagCount {
		return TagCount{tag, totals[models.Facet{Kind: models.FacetTag, Name: string(tag)}]}
	}
	c := Coverage{Reports: totals[models.Facet{Kind: models.FacetAll}], Groups: lists.Map(catalog.Groups(), count)}
	for _, theme := range catalog.Themes() {
		c.Themes, c.Harms = append(c.Themes, count(theme.Tag)), append(c.Harms, lists.Map(theme.SubTypes, count)...)
		for _, group := range catalog.Groups() {
			c.Pairs = append(c.Pairs, PairCount{theme.Tag, group, totals[models.PairFacet(theme.Tag, group)]})
		}
	}
	for _, counts := range [][]TagCount{c.Harms, c.Groups} {
		slices.SortStableFunc(counts, func(a, b TagCount) int { return b.Reports - a.Reports })
		most, least := counts[0].Reports, counts[len(counts)-1].Reports
		c.Most = append(c.Most, slices.DeleteFunc(slices.Clone(counts[:extremes/2]), func(t TagCount) bool { return t.Reports == least })...)
		c.Least = append(c.Least, slices.DeleteFunc(slices.Clone(counts[len(counts)-extremes/2:]), func(t TagCount) bool { return t.Reports == most })...)
	}
	return c
}
