package models

import (
	"net/url"
	"time"
)

// The desk's pages.
const (
	DeskPath      = "/desk"
	DeskTablePath = "/desk/table"
)

// DeskFindingPath is the page of the team's work on a finding.
func DeskFindingPath(id ID) string { return "/desk/findings/" + string(id) }

// SystemPath is the page of a system's record.
func SystemPath(id SystemID) string { return "/systems/" + url.PathEscape(string(id)) }

// SavedFilter is a view of the desk that someone has named. Query is the filter as a query string.
type SavedFilter struct {
	ID        ID
	OwnerID   ID
	Name      string
	Query     string
	CreatedAt time.Time
}

// DeskVisit remembers how far someone has read. Its marks are the times of findings, not of visits, and VisitedOn is
// only a day, so that none can be matched with the time of an anonymous post.
type DeskVisit struct {
	MemberID  ID `gorm:"primaryKey"`
	VisitedOn time.Time
	// Shown is the latest change that the desk has shown. Seen is what Shown was before this day's visit.
	Shown time.Time
	Seen  time.Time
}

// DeskField is one thing that the team has noted about a finding: its state, owner, group, note or ticket.
// Each is a row, so that it has its own author, and two members who change different ones do not undo each other.
type DeskField struct {
	FindingID ID     `gorm:"primaryKey"`
	Name      string `gorm:"primaryKey"`
	Value     string
	AuthorID  ID
}
