package proposals

import (
	"errors"

	"auditorium/internal/database"
	"auditorium/models"
)

// Kind is one sort of proposal. Package motions has one in each file.
type Kind interface {
	// Form says what a member is asked in order to open the vote, and which field of the motion takes each answer.
	Form(motion *models.Motion) Form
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

// Blockable is a Kind whose result cannot take effect while a moderator keeps its subject out of view.
type Blockable interface {
	Blocked(tx *database.Tx, proposal models.Proposal) (bool, error)
}

// RequireVersion refuses to open a vote on a version other than the one that its proposer read, if they named one.
func RequireVersion(version models.DescriptionVersion, read int) error {
	if read == 0 || read == version.Number {
		return nil
	}
	return models.Conflict(models.Msg("proposal.error.other_version").Int("read", read).Int("version", version.Number))
}

// ErrStale means that what a proposal was about has changed since it opened.
var ErrStale = errors.New("the proposal is stale")
