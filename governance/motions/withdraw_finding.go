package motions

import (
	"gorm.io/gorm"

	"auditorium/audit/descriptions"
	"auditorium/governance/findings"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// WithdrawFinding takes a finding down here, and asks other servers to delete it.
type WithdrawFinding struct{ Findings *findings.Service }

// Form offers the community's own findings.
func (WithdrawFinding) Form(motion *models.Motion) proposals.Form {
	return proposals.Form{
		Subject: proposals.Reference("finding", &motion.Finding), Fields: []proposals.Field{proposals.Number("version", &motion.Version)},
		Eligible: func(tx *database.Tx, _ models.Actor) *gorm.DB {
			return policies.Findings(tx).Select("findings.id, v.title AS name, v.number AS version, v.id AS version_id, findings.minority AS label_only").
				Joins("JOIN description_versions v ON v.id = findings.version_id").Order("findings.created_at DESC").Limit(maxOffered)
		},
	}
}

// Validate accepts only a finding of this community's that still stands.
func (WithdrawFinding) Validate(tx *database.Tx, _ models.Actor, motion models.Motion, proposal *models.Proposal) error {
	finding, err := findings.FindLocal(tx, motion.Finding)
	if err != nil {
		return models.IfNotFound(err, models.Invalid("finding", models.Msg("motion.error.no_finding")))
	}
	proposal.SubjectID, proposal.Matter.Version, proposal.Matter.LabelOnly = finding.ID, finding.VersionID, finding.Minority
	version, err := descriptions.FindVersion(tx, finding.VersionID)
	if err != nil {
		return err
	}
	return proposals.RequireVersion(version, motion.Version)
}

// Describe implements proposals.Kind.
func (WithdrawFinding) Describe(proposal models.Proposal, names proposals.Names) models.Message {
	if proposal.Matter.LabelOnly {
		return models.Msg("motion.withdraw.label_only").Phrase("title", names.Title(proposal))
	}
	return models.Msg("motion.withdraw").Phrase("title", names.Title(proposal))
}

// Enact leaves a minority's finding standing, even one that was accepted since: a majority could otherwise adopt it in
// order to be rid of it. The vote's result joins its label.
func (k WithdrawFinding) Enact(tx *database.Tx, proposal models.Proposal) error {
	finding, err := findings.FindLocal(tx, proposal.SubjectID)
	if err != nil {
		return models.IfNotFound(err, proposals.ErrStale)
	}
	if finding.VersionID != proposal.Matter.Version {
		return proposals.ErrStale // It now shows words that the voters did not have before them.
	}
	if finding.Minority {
		return nil
	}
	return k.Findings.Withdraw(tx, finding)
}
