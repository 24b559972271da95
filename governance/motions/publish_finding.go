package motions

import (
	"cmp"

	"auditorium/audit/descriptions"
	"auditorium/governance/findings"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies/charter"
)

// PublishFinding sends the version in force, with its consenting reports, to everyone who follows the community.
type PublishFinding struct {
	haltedByModeration
	Findings *findings.Service
}

// Form offers the accepted descriptions, and those of minorities.
func (PublishFinding) Form(motion *models.Motion) proposals.Form {
	form := aboutDescription(motion, descriptions.VersionToPublish, models.StandingAccepted, models.StandingMinority)
	form.Publishes = func(charter.Charter) bool { return true }
	return form
}

// Validate freezes the version and the revisions of its reports.
func (k PublishFinding) Validate(tx *database.Tx, actor models.Actor, motion models.Motion, proposal *models.Proposal) error {
	description, err := findDescription(tx, actor, motion)
	if err != nil {
		return err
	}
	version, err := descriptions.FindVersionToPublish(tx, description.ID)
	if err != nil {
		return err
	}
	if err := proposals.RequireVersion(version, motion.Version); err != nil {
		return err
	}
	if !publishable(version) {
		return models.Conflict(models.Msg("motion.error.not_accepted"))
	}
	proposal.SubjectID, proposal.Matter.Version = description.ID, version.ID
	return preparePublication(tx, k.Findings, actor, motion, proposal)
}

// Describe implements proposals.Kind.
func (PublishFinding) Describe(proposal models.Proposal, names proposals.Names) models.Message {
	return models.Msg("motion.publish").Phrase("title", names.Title(proposal))
}

// Enact publishes the frozen version, if it still has its standing.
func (k PublishFinding) Enact(tx *database.Tx, proposal models.Proposal) error {
	version, err := frozenVersion(tx, proposal)
	if err != nil {
		return err
	}
	if !publishable(version) {
		return proposals.ErrStale
	}
	return k.Findings.Publish(tx, publication(proposal))
}

func publishable(version models.DescriptionVersion) bool {
	return version.Standing == models.StandingAccepted || version.Standing == models.StandingMinority
}

func preparePublication(tx *database.Tx, published *findings.Service, actor models.Actor, motion models.Motion, proposal *models.Proposal) (err error) {
	proposal.Matter.Publish = true
	if blocked, err := database.Exists(blockingActs(tx, *proposal)); err != nil || blocked {
		return cmp.Or(err, models.Conflict(models.Msg("motion.error.finding_hidden")))
	}
	if proposal.Matter.Revisions, err = findings.FreezeRevisions(tx, actor, proposal.SubjectID, motion.Reports); err != nil {
		return err
	}
	return published.RequirePreviewed(tx, publication(*proposal), motion.Previewed)
}

func publication(proposal models.Proposal) findings.Publication {
	return findings.Publication{
		Description: proposal.SubjectID, Version: proposal.Matter.Version, Revisions: proposal.Matter.Revisions, Proposal: proposal.ID,
	}
}
