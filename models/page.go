package models

import "encoding/json"

// Sizes of one page of a list.
const (
	DefaultPageSize = 25
	MaxPageSize     = 100
)

// Cursor marks a place in a list. Its content is opaque.
type Cursor string

// MarshalJSON writes the end of a list as null.
func (c Cursor) MarshalJSON() ([]byte, error) {
	if c == "" {
		return []byte("null"), nil
	}
	return json.Marshal(string(c))
}

// Paging asks for one page of a list. The zero value is the first page.
type Paging struct {
	After Cursor `query:"after" doc:"The next value of the page before."`
	Limit int    `query:"limit" minimum:"1" maximum:"100" default:"25"`
}

// Size is the number of items to return.
func (p Paging) Size() int {
	if p.Limit <= 0 {
		return DefaultPageSize
	}
	return min(p.Limit, MaxPageSize)
}

// Page is one page of a list.
type Page[T any] struct {
	Items []T    `json:"items"`
	Next  Cursor `json:"next" nullable:"true" doc:"Pass as after for the next page; null on the last."`
}
