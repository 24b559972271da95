package models

import "time"

// Submission is a form or an API request that is not to be carried out twice.
type Submission struct {
	// ID is a hash of what makes two requests the same, and Series a hash of the page that a form was on.
	ID, Series string
	// Attempt names the request that carries it out. BusyUntil is put off while that runs, and nil once it has ended.
	Attempt   ID
	BusyUntil *time.Time
	// Acted is set in the same transaction as the request's first change.
	Acted bool
	// MemberID and LoginID are whom the answer was for.
	MemberID, LoginID ID
	// Answer is encrypted under a secret that only the sender holds.
	Answer    []byte
	ExpiresAt time.Time
}
