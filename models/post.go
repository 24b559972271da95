package models

import "time"

// Post is a local finding, or one of its dissents, as other servers know it. It holds no text.
//
// Peers never take back an id that they saw deleted, so what is withdrawn and later shared again becomes a new Post.
type Post struct {
	ID        ID
	FindingID ID
	// DissentID is empty for the finding itself.
	DissentID ID
	// Digest is a hash of the content as it was at RevisedAt.
	Digest string
	// RevisedAt rises by at least a second with each change, since peers order edits by it.
	RevisedAt   time.Time
	CreatedAt   time.Time
	WithdrawnAt *time.Time
	// DeletionRepeated is set once its deletion has been sent a second time.
	DeletionRepeated bool

	// Inlined marks a finding's post from before schema 27, whose text had members' words in it. Servers keep a post's
	// earlier versions, so it is deleted and posted afresh when any of those is taken back.
	Inlined bool
	// TouchesAtUpgrade is its finding's Touches then. It is nil once the post's contributions are recorded.
	TouchesAtUpgrade *int64
	// AliasID is the inlined post that this one replaced. Auditoriums keep no earlier versions, and go on knowing it by that id.
	AliasID ID
}

// GreetFollower asks for a new follower to be sent the latest of the findings that were published before it came.
type GreetFollower struct {
	Follower ID        `json:"follower"`
	Before   time.Time `json:"before"`
}

// Kind names the job.
func (GreetFollower) Kind() string { return "greet_follower" }

// RecheckReply asks for an outside reply to be fetched again.
type RecheckReply struct {
	IRI string `json:"iri"`
}

// Kind names the job.
func (RecheckReply) Kind() string { return "recheck_reply" }

// RemotePost is what federation keeps about a received finding.
type RemotePost struct {
	FindingID ID `gorm:"primaryKey"`
	// Owner is the only actor, beside the community itself, that may change it.
	Owner     string
	RevisedAt time.Time
	// Abridged means that some of it was too long to travel.
	Abridged bool
	// Stripped means that its origin could not be read, so all that rests on someone's consent was taken out.
	Stripped bool
	BasedOn  *Source `gorm:"serializer:json"`
}

// Position is what a community makes of another's finding.
type Position string

// The positions.
const (
	PositionAccepted Position = "accepted"
	PositionVaried   Position = "varied"
	PositionDisputed Position = "disputed"
)

// Positions lists every Position.
func Positions() []Position { return []Position{PositionAccepted, PositionVaried, PositionDisputed} }

// Source is the finding that another was taken up from.
type Source struct {
	Post      string   `json:"id" doc:"Its ActivityPub id."`
	URL       string   `json:"url"`
	Community string   `json:"community"`
	Position  Position `json:"position" enum:"accepted,varied,disputed"`
}

// Provenance ties a local description to the received finding that it was taken up from.
type Provenance struct {
	DescriptionID ID `gorm:"primaryKey"`
	FindingID     ID
	// Source is kept as it was then, since the finding may be withdrawn. Its position is the one first taken.
	Source Source `gorm:"serializer:json"`
	// Words is a hash of the finding's words then, which shows whether a version still has them.
	Words string
}

// Uptake is another community's published position on a local finding.
type Uptake struct {
	IRI       string `gorm:"column:iri;primaryKey"`
	FindingID ID
	Owner     string
	Community string
	URL       string
	Position  Position
	RevisedAt time.Time
	// Endorsed is false of a minority's finding or a retired one, which is not its community's position.
	Endorsed bool
}

// OutsideReply is a public answer to a local finding, from someone on another server.
type OutsideReply struct {
	ID        ID
	FindingID ID
	// ParentID is the outside reply that it answers, if it answers one.
	ParentID ID
	IRI      string `gorm:"column:iri"`
	Actor    string
	URL      string
	// HTML has been sanitised. It is empty once the reply is Deleted.
	HTML    string `gorm:"column:html"`
	Warning string
	// Held replies wait for a moderator.
	Held    bool
	Deleted bool
	Edited  bool
	// InGroup means that it named the community as its audience, as forums such as Lemmy do.
	InGroup    bool
	Moderation ModerationState
	// RevisedAt is by its server's clock.
	RevisedAt time.Time
	// CheckedAt is when its server was last asked whether it still stands.
	CheckedAt *time.Time
	CreatedAt time.Time
}

// What members are told about other servers.
const (
	NoticeReplyHeld NoticeKind = "moderation.reply_held"
	NoticeTakenUp   NoticeKind = "update.taken_up"
)

// What the ledger records about outside replies.
const (
	EntryReplyShown  EntryKind = "outside_reply.shown"
	EntryReplyHidden EntryKind = "outside_reply.hidden"
)

// RemotePicture is an evidence image of a received finding.
type RemotePicture struct {
	ID ID
	// FindingID is empty once the finding no longer has it.
	FindingID ID
	Source    string
	// Piece counts through the evidence of all the finding's reports, and Place through all its pictures.
	Piece, Place int
	Alt          string
	Flagged      bool
	// Type is the media type of the copy, and empty while there is none.
	Type string
}

// CopyPictures asks for a received finding's copies to be brought into line with its subscription.
type CopyPictures struct {
	Finding ID `json:"finding"`
}

// Kind names the job.
func (CopyPictures) Kind() string { return "copy_pictures" }
