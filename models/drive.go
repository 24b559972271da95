package models

import "time"

// DrivePath is an audit drive's page.
func DrivePath(id ID) string { return "/drives/" + string(id) }

// Drive is a stretch of time in which members audit one system together.
type Drive struct {
	ID       ID
	AuthorID ID
	Title    string
	Brief    string
	System   string
	// StartsAt is its first moment, and EndsAt the first moment after it.
	StartsAt   time.Time
	EndsAt     time.Time
	Moderation ModerationState
	CreatedAt  time.Time
}

// Authored is the organiser, who is always named to members.
func (d Drive) Authored() Authorship { return Authorship{AuthorID: d.AuthorID} }
