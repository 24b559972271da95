package models

// Audience is who may see something.
type Audience string

// The audiences.
const (
	AudiencePrivate Audience = "private"
	AudienceMembers Audience = "members"
	AudiencePublic  Audience = "public"
)

// Audiences lists them from narrowest to widest.
func Audiences() []Audience { return []Audience{AudiencePrivate, AudienceMembers, AudiencePublic} }

// ModerationState is what moderators have done to a piece of content.
type ModerationState string

// The moderation states.
const (
	ModerationVisible ModerationState = "visible"
	// ModerationHidden content is still shown to its author.
	ModerationHidden ModerationState = "hidden"
	// ModerationQuarantined content is shown to nobody.
	ModerationQuarantined ModerationState = "quarantined"
	// ModerationPurged content has had its text and files destroyed.
	ModerationPurged ModerationState = "purged"
)

// Authorship is part of every record that a member writes. It never reaches a page or the API; a Byline does.
type Authorship struct {
	// AuthorID is empty once the author has left.
	AuthorID  ID
	Anonymous bool
	// Credit is the author's request to be named outside the instance.
	Credit bool
}

// Authored lets generic code reach the authorship of a record that embeds it.
func (a Authorship) Authored() Authorship { return a }

// By reports whether the actor is the author.
func (a Authorship) By(actor Actor) bool { return actor.SignedIn() && a.AuthorID == actor.ID }

// Byline is what one viewer may know of who wrote something.
type Byline struct {
	Author    string `json:"author,omitempty" doc:"The author's handle, where the caller may know it."`
	Anonymous bool   `json:"anonymous"`
	Mine      bool   `json:"mine,omitempty" doc:"The caller wrote it."`
}

// Severity is how badly a harm hurts, in the judgement of whoever reports it.
type Severity string

// The severities. The empty one means that none was given.
const (
	SeverityLow      Severity = "low"
	SeverityMedium   Severity = "medium"
	SeverityHigh     Severity = "high"
	SeverityCritical Severity = "critical"
)

// Severities lists them from least to most severe.
func Severities() []Severity {
	return []Severity{SeverityLow, SeverityMedium, SeverityHigh, SeverityCritical}
}

// Tag is a built-in tag's id, or a member's own words in lower case.
type Tag string

// TagKind says whether a tag names a harm or the people harmed.
type TagKind string

// The kinds of tag.
const (
	TagHarm  TagKind = "harm"
	TagGroup TagKind = "group"
)

// SystemID is a system's id in the built-in catalogue, or a slug of the name that a member gave.
type SystemID string
