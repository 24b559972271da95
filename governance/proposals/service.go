// Package proposals runs votes: it freezes the electorate, keeps ballots secret, and enacts each result exactly once.
// What a proposal does is up to its Kind.
package proposals

import (
	"errors"

	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
)

// Kind is one sort of proposal.
type Kind interface {
	// Validate checks a motion and freezes what it is about in the proposal's SubjectID and Matter.
	Validate(tx *database.Tx, actor models.Actor, motion models.Motion, proposal *models.Proposal) error
	// Describe puts the question to a viewer in one line.
	Describe(proposal models.Proposal, names Names) models.Message
	// Enact carries out a passed proposal. It returns ErrStale, before any change, if that no longer makes sense.
	Enact(tx *database.Tx, proposal models.Proposal) error
}

// Waiter is a Kind whose result may have to wait for something other than the charter's delay.
type Waiter interface {
	Waits(tx *database.Tx, proposal models.Proposal) (bool, error)
}

// ErrStale means that what a proposal was about has changed since it opened.
var ErrStale = errors.New("the proposal is stale")

// Service opens, counts and closes votes.
type Service struct {
	DB     *database.DB
	Jobs   *jobs.Queue
	Site   models.Site
	Policy *policies.Policy
	// Kinds is filled while the instance is wired, and never changes after.
	Kinds map[models.ProposalKind]Kind
}
