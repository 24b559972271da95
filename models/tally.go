package models

import "time"

// FacetKind is a way of dividing reports up.
type FacetKind string

// The kinds of facet. Those of members' own tags and of systems have any number of names; the others have few.
const (
	FacetAll      FacetKind = "all"
	FacetTag      FacetKind = "tag"
	FacetPair     FacetKind = "pair"
	FacetOwnHarm  FacetKind = "own_harm"
	FacetOwnGroup FacetKind = "own_group"
	FacetSystem   FacetKind = "system"
	FacetDay      FacetKind = "day"
)

// Facet is one bar or cell of a chart.
type Facet struct {
	Kind FacetKind `json:"kind"`
	Name string    `json:"name"`
}

// PairFacet is the reports with a theme of harm, or one of its sub-types, and a group.
func PairFacet(theme, group Tag) Facet { return Facet{FacetPair, string(theme + "/" + group)} }

// DayFacet is the reports that were filed for a drive on the day of a moment.
func DayFacet(at time.Time) Facet { return Facet{FacetDay, string(DayOf(at))} }

// Shelf is a set of tallies: an audience, for all that it may read, or the id of a drive.
type Shelf string

// ReportTally is how many shared reports have a facet. Only the database's triggers write it.
type ReportTally struct {
	Shelf Shelf
	Facet
	Total int
}
