package motions

import (
	"gorm.io/gorm"

	"auditorium/governance/office"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// RemoveMember ends someone's place in the community. They can still sign in, to export and to erase.
type RemoveMember struct{}

// Validate accepts a member or a guest.
func (RemoveMember) Validate(tx *database.Tx, _ models.Actor, motion models.Motion, proposal *models.Proposal) error {
	return nameMember(tx, accounts(tx), motion, proposal, "motion.error.no_member")
}

// Describe implements proposals.Kind.
func (RemoveMember) Describe(tx *database.Tx, _ models.Actor, proposal models.Proposal) (models.Message, error) {
	return aboutMember(tx, "motion.remove", proposal.SubjectID)
}

// Enact is stale if they have gone, or if nobody else is left to carry the community on.
func (RemoveMember) Enact(tx *database.Tx, proposal models.Proposal) error {
	others, err := database.Exists(policies.Members(tx).Where("id <> ?", proposal.SubjectID))
	if err != nil {
		return err
	}
	if !others {
		return proposals.ErrStale
	}
	return models.IfNotFound(office.Remove(tx, proposal.SubjectID, proposal.ID), proposals.ErrStale)
}

func accounts(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.Member{}).Where("state = ?", models.MemberActive)
}
