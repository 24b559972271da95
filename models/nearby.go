package models

import "time"

// NearbyCommunity is one that this community follows, that such a one follows, or that has taken up a finding from here.
type NearbyCommunity struct {
	IRI       string `gorm:"column:iri;primaryKey"`
	CheckedAt time.Time
	// Profile is nil unless it answered, and has chosen to be found.
	Profile *CommunityProfile `gorm:"serializer:json"`
}

// CommunityProfile is what a community says of itself in public.
type CommunityProfile struct {
	Outsider
	Purpose  string            `json:"purpose"`
	Follows  []string          `json:"follows"`
	Findings []FindingHeadline `json:"findings"`
}

// FindingHeadline names a finding of a community that is not followed.
type FindingHeadline struct {
	Post     string   `json:"post" doc:"Its ActivityPub id."`
	URL      string   `json:"url"`
	Title    string   `json:"title"`
	Standing Standing `json:"standing"`
}

// ReadNearby asks for a NearbyCommunity's profile to be fetched.
type ReadNearby struct {
	Community string `json:"community"`
}

// Kind names the job.
func (ReadNearby) Kind() string { return "read_nearby" }
