package models

import "time"

// LocalActor is one of the three accounts that the instance has in the fediverse.
type LocalActor string

// The local actors.
const (
	// CommunityActor is the group that others follow.
	CommunityActor LocalActor = "community"
	// PublisherActor is the author of every finding and dissent, so that no member is.
	PublisherActor LocalActor = "publisher"
	// InstanceActor signs fetches and complaints.
	InstanceActor LocalActor = "instance"
)

// LocalActors lists every LocalActor.
func LocalActors() []LocalActor { return []LocalActor{CommunityActor, PublisherActor, InstanceActor} }

// ActorKey is a local actor's RSA key, in PKCS #1.
type ActorKey struct {
	Actor      LocalActor `gorm:"primaryKey"`
	PrivateKey []byte
}

// RemoteActor is an account on another server, as that server last described it.
type RemoteActor struct {
	IRI string `gorm:"column:iri;primaryKey"`
	// Domain is the host's name, normalised, without a port.
	Domain             string
	Handle, Name, URL  string
	Inbox, SharedInbox string
	Outbox             string
	// Following is where it shows whom it follows, if it does.
	Following string
	// ByApproval means that it chooses who may follow it.
	ByApproval bool
	// Keys holds each public key by its id.
	Keys map[string]string `gorm:"serializer:json"`
	// Blocked is derived from the peer rules, so that scopes need not match subdomains in SQL.
	Blocked bool
	// LiftedAt is set from when its block is lifted until what is held of it has been read afresh. It stays Blocked meanwhile.
	LiftedAt  *time.Time
	FetchedAt time.Time
}

// ReadAfresh asks for what is held of the actors whose block was lifted to be fetched again, and then shown.
type ReadAfresh struct{}

// Kind names the job.
func (ReadAfresh) Kind() string { return "read_afresh" }

// Outsider is what pages and the API say of a RemoteActor.
type Outsider struct {
	Actor  string `json:"actor" doc:"Its ActivityPub id."`
	Handle string `json:"handle" doc:"@name@host."`
	Name   string `json:"name" doc:"What it calls itself. Only the handle is vouched for by its server."`
	URL    string `json:"url"`
}

// Outsider is the actor's public face.
func (a RemoteActor) Outsider() Outsider {
	return Outsider{Actor: a.IRI, Handle: a.Handle, Name: a.Name, URL: a.URL}
}

// ActivityRecord remembers an id for a while, so that what is repeated or overtaken changes nothing.
type ActivityRecord struct {
	// Digest is a hash of the id and of the actor that it is remembered for.
	Digest    string `gorm:"primaryKey"`
	ExpiresAt time.Time
}

// PeerPolicy is what a rule says about a domain and its subdomains.
type PeerPolicy string

// The policies.
const (
	PeerBlocked PeerPolicy = "block"
	// PeerAllowed matters only under a charter whose mode is allowlist.
	PeerAllowed PeerPolicy = "allow"
	// PeerUnlisted is the absence of a rule.
	PeerUnlisted PeerPolicy = "none"
)

// PeerPolicies lists every PeerPolicy.
func PeerPolicies() []PeerPolicy { return []PeerPolicy{PeerBlocked, PeerAllowed, PeerUnlisted} }

// PeerRule blocks or allows a domain.
type PeerRule struct {
	ID     ID
	Domain string
	Policy PeerPolicy
	Reason string
	// AuthorID is the moderator who gave the reason.
	AuthorID ID
	// ProposalID is the vote that made the rule. Without one, a moderator did.
	ProposalID ID
	// Displaces is the vote whose allowance a moderator's block stands in for, until it is lifted.
	Displaces ID
	CreatedAt time.Time
}

// ForwardedComplaint is a moderator's complaint to another server. It is kept only until it has been sent.
type ForwardedComplaint struct {
	ID       ID
	AuthorID ID
	// Owner is the account that it is about, and Object the post.
	Owner, Object string
	// InGroup is the post's OutsideReply.InGroup.
	InGroup   bool
	Reason    string
	CreatedAt time.Time
}

// What the ledger records about other servers.
const (
	EntryComplaintForwarded EntryKind = "peer.complaint_forwarded"
	EntryPeerBlocked        EntryKind = "peer.blocked"
	EntryPeerAllowed        EntryKind = "peer.allowed"
	EntryPeerUnlisted       EntryKind = "peer.unlisted"
	EntryBlocklistImported  EntryKind = "peer.blocklist_imported"
)
