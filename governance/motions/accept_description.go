// Package motions holds the kinds of proposal, one to a file.
package motions

import (
	"auditorium/audit/descriptions"
	"auditorium/governance/findings"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies/charter"
)

// AcceptDescription makes a description's latest version the community's, and may publish it too.
type AcceptDescription struct {
	haltedByModeration
	Descriptions *descriptions.Service
	Findings     *findings.Service
}

// Form offers to publish too, where the charter lets one vote do both.
func (AcceptDescription) Form(motion *models.Motion) proposals.Form {
	form := aboutDescription(motion, "descriptions.latest_version_id", models.StandingOpen, models.StandingMinority, models.StandingRetired)
	form.Publishes = charter.Charter.AcceptsAndPublishes
	form.Fields = append(form.Fields, proposals.YesOrNo("publish", &motion.Publish).AskedIf(form.Publishes))
	return form
}

// Validate freezes the latest version and, for publishing, the revisions of its reports.
func (k AcceptDescription) Validate(tx *database.Tx, actor models.Actor, motion models.Motion, proposal *models.Proposal) error {
	description, err := findDescription(tx, actor, motion)
	if err != nil {
		return err
	}
	version, err := descriptions.FindVersion(tx, description.LatestVersionID)
	if err != nil {
		return err
	}
	if err := proposals.RequireVersion(version, motion.Version); err != nil {
		return err
	}
	if version.Standing == models.StandingAccepted {
		return models.Conflict(models.Msg("motion.error.already_accepted"))
	}
	proposal.SubjectID, proposal.Matter.Version = description.ID, version.ID
	if !motion.Publish {
		return nil
	}
	return preparePublication(tx, k.Findings, actor, motion, proposal)
}

// Describe implements proposals.Kind.
func (AcceptDescription) Describe(proposal models.Proposal, names proposals.Names) models.Message {
	if proposal.Matter.Publish {
		return models.Msg("motion.accept_and_publish").Phrase("title", names.Title(proposal))
	}
	return models.Msg("motion.accept").Phrase("title", names.Title(proposal))
}

// Enact accepts the frozen version, unless a later one was accepted first.
func (k AcceptDescription) Enact(tx *database.Tx, proposal models.Proposal) error {
	version, err := frozenVersion(tx, proposal)
	if err != nil {
		return err
	}
	if err := k.Descriptions.Accept(tx, version); err != nil || !proposal.Matter.Publish {
		return err
	}
	return k.Findings.Publish(tx, publication(proposal))
}

// frozenVersion is the version that was voted on. It is stale if it is gone, or if a later one has been accepted.
func frozenVersion(tx *database.Tx, proposal models.Proposal) (models.DescriptionVersion, error) {
	version, err := descriptions.FindVersion(tx, proposal.Matter.Version)
	if err != nil {
		return version, models.IfNotFound(err, proposals.ErrStale)
	}
	overtaken, err := database.Exists(tx.Model(&models.DescriptionVersion{}).
		Where("description_id = ? AND number > ? AND accepted_at IS NOT NULL", version.DescriptionID, version.Number))
	if overtaken {
		return version, proposals.ErrStale
	}
	return version, err
}
