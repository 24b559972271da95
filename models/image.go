package models

import "time"

// MediaPath is an image's file. Its thumbnail is at "/thumbnail" below it.
func MediaPath(id ID) string { return "/media/" + string(id) }

// Image is a cleaned image in the media store.
type Image struct {
	ID ID
	// OwnerID is empty once the image is discarded.
	OwnerID ID
	// File starts the names of its files in the store, and changes whenever its pixels do.
	File          ID
	Type          string
	Width, Height int
	// Bytes is the size of its file and its thumbnail together.
	Bytes int64
	// Uploaded is false of what a back end made.
	Uploaded bool
	// Shared is set while it is being stored, if it is to have no key.
	Shared bool `gorm:"-"`
	// LooseUntil is how long it is kept while nothing uses it.
	LooseUntil time.Time
	CreatedAt  time.Time
}

// ReportImage lets an image be seen by whoever may see a revision of a report.
type ReportImage struct {
	RevisionID ID `gorm:"primaryKey"`
	ImageID    ID `gorm:"primaryKey"`
}

// AltOffer is a better description of a report's image, waiting for the report's author.
type AltOffer struct {
	ID        ID
	ReportID  ID
	ImageID   ID
	MemberID  ID
	Text      string
	CreatedAt time.Time
}
