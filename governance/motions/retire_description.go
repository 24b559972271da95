package motions

import (
	"auditorium/audit/descriptions"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/models"
)

// RetireDescription says that an accepted description no longer holds. It stays readable, and so does its finding.
type RetireDescription struct {
	haltedByModeration
	Descriptions *descriptions.Service
}

// Form offers the accepted descriptions.
func (RetireDescription) Form(motion *models.Motion) proposals.Form {
	return aboutDescription(motion, "descriptions.version_id", models.StandingAccepted)
}

// Validate freezes the version in force, which must be accepted.
func (RetireDescription) Validate(tx *database.Tx, actor models.Actor, motion models.Motion, proposal *models.Proposal) error {
	description, err := findDescription(tx, actor, motion)
	if err != nil {
		return err
	}
	version, err := descriptions.FindVersion(tx, description.VersionID)
	if err != nil {
		return err
	}
	if version.Standing != models.StandingAccepted {
		return models.Conflict(models.Msg("motion.error.not_retirable"))
	}
	proposal.SubjectID, proposal.Matter.Version = description.ID, version.ID
	return proposals.RequireVersion(version, motion.Version)
}

// Describe implements proposals.Kind.
func (RetireDescription) Describe(proposal models.Proposal, names proposals.Names) models.Message {
	return models.Msg("motion.retire").Phrase("title", names.Title(proposal))
}

// Enact retires the description, unless a later version was accepted meanwhile.
func (k RetireDescription) Enact(tx *database.Tx, proposal models.Proposal) error {
	version, err := frozenVersion(tx, proposal)
	if err != nil {
		return err
	}
	if version.Standing != models.StandingAccepted {
		return proposals.ErrStale
	}
	return k.Descriptions.Retire(tx, version.DescriptionID)
}
