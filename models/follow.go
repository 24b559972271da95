package models

import "time"

// Pages about other servers.
const (
	SubscriptionsPath = "/subscriptions"
	FollowersPath     = "/followers"
	HeldRepliesPath   = "/replies"
	PeersPath         = "/peers"
)

// FollowState is where a follow stands, in either direction.
type FollowState string

// The states of a follow.
const (
	FollowPending FollowState = "pending"
	FollowActive  FollowState = "active"
	// FollowEnded was undone by the follower, or refused by the followed.
	FollowEnded FollowState = "ended"
)

// Follower is a remote actor that follows, or once followed, a local one.
type Follower struct {
	ID     ID
	Actor  string
	Target LocalActor
	State  FollowState
	// FollowIRI is the latest Follow, and AskedAt the time that it gave, if any.
	FollowIRI string `gorm:"column:follow_iri"`
	AskedAt   time.Time
	// LeftAt is when it last stopped being active. It is still told when what it was sent changes.
	LeftAt    *time.Time
	CreatedAt time.Time
}

// Subscription is this community's follow of another. Its ID also names the Follow.
type Subscription struct {
	ID    ID
	Actor string
	State FollowState
	// Images is a moderator's leave to copy the evidence images of its findings.
	Images bool
	// CheckedAt is when a catch-up last began, and CaughtUpAt when one last finished.
	CheckedAt  time.Time
	CaughtUpAt *time.Time
	CreatedAt  time.Time
}

// CatchUp asks for a subscription's findings to be compared with their origin's.
type CatchUp struct {
	Subscription ID `json:"subscription"`
}

// Kind names the job.
func (CatchUp) Kind() string { return "catch_up" }

// Reread is the job that fetches again the findings of a community that is no longer followed.
type Reread struct {
	Community string `json:"community"`
}

// Kind names the job.
func (Reread) Kind() string { return "reread" }

// NoticeFollowRequest tells moderators that someone asks to follow.
const NoticeFollowRequest NoticeKind = "moderation.follow_request"

// What the ledger records about follows.
const (
	EntrySubscribed       EntryKind = "subscription.made"
	EntryUnsubscribed     EntryKind = "subscription.ended"
	EntryImagesOn         EntryKind = "subscription.images_on"
	EntryImagesOff        EntryKind = "subscription.images_off"
	EntryFollowerApproved EntryKind = "follower.approved"
	EntryFollowerRemoved  EntryKind = "follower.removed"
)
