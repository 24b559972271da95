package motions

import (
	"auditorium/governance/members"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// RecallModerator ends a moderator's term. They stay a member.
type RecallModerator struct{}

// Form offers the moderators.
func (RecallModerator) Form(motion *models.Motion) proposals.Form {
	return aboutOneOf(motion, policies.Moderators)
}

// Validate accepts anyone whose term is running.
func (RecallModerator) Validate(tx *database.Tx, _ models.Actor, motion models.Motion, proposal *models.Proposal) error {
	return setMemberSubject(tx, policies.Moderators(tx), motion, proposal, "motion.error.no_moderator")
}

// Describe implements proposals.Kind.
func (RecallModerator) Describe(proposal models.Proposal, names proposals.Names) models.Message {
	return questionAbout("motion.recall", names.Subject(proposal))
}

// Enact is stale if the term has already ended.
func (RecallModerator) Enact(tx *database.Tx, proposal models.Proposal) error {
	return models.IfNotFound(members.Recall(tx, proposal.SubjectID, proposal.ID), proposals.ErrStale)
}
