package models

import "time"

// DeliveryKind says which activity a Delivery becomes when it is sent.
type DeliveryKind string

// Delivery is one activity that waits to be posted to one inbox. It holds ids and no text.
type Delivery struct {
	ID ID
	// Origin is the Peer whose queue it is in, and Seq its place there.
	Origin string
	Seq    int64
	Inbox  string

	Kind DeliveryKind
	// SubjectID is the local record that it is about. The others are the remote ids that it answers.
	SubjectID                 ID
	Actor, Object, Instrument string

	// Held deliveries came out of a backup, and wait for the operator.
	Held bool
	// Deaths is how many times in a row the process has died while composing it on trial.
	Deaths int
	// RefusedAt is when the peer first answered it with an error.
	RefusedAt *time.Time
	CreatedAt time.Time
}

// Peer is a server that deliveries go to.
type Peer struct {
	ID     ID
	Origin string
	// Lease names the one job that may deliver to it, and to others under the same lease. It is empty when none is.
	Lease ID
	// DueAt is when the next attempt may start or, under a lease, when that lease is taken to be lost.
	DueAt time.Time
	// AskedToWait means that the peer chose DueAt, with Retry-After.
	AskedToWait bool

	Failures     int
	FailingSince *time.Time
	LastError    string
	LastErrorAt  *time.Time
	DeliveredAt  *time.Time
	CreatedAt    time.Time
}

// DrainPeers asks for the deliveries of the peers under a lease to be sent.
type DrainPeers struct {
	Lease ID `json:"lease"`
}

// Kind names the job.
func (DrainPeers) Kind() string { return "drain_peers" }
