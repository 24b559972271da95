// Package proposals runs votes: it freezes the electorate, keeps ballots secret, and enacts each result exactly once.
// What a proposal does is up to its Kind.
package proposals

import (
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
)

// Service opens, counts and closes votes.
type Service struct {
	DB     *database.DB
	Jobs   *jobs.Queue
	Site   models.Site
	Policy *policies.Policy
	// Kinds is filled while the instance is wired, and never changes after.
	Kinds map[models.ProposalKind]Kind
}
