package motions

import (
	"gorm.io/gorm"

	"auditorium/governance/members"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// RemoveMember ends someone's place in the community. They can still sign in, to export and to erase.
type RemoveMember struct{}

// Form offers the members and guests.
func (RemoveMember) Form(motion *models.Motion) proposals.Form {
	return aboutOneOf(motion, activeAccounts)
}

// Validate accepts a member or a guest.
func (RemoveMember) Validate(tx *database.Tx, _ models.Actor, motion models.Motion, proposal *models.Proposal) error {
	return setMemberSubject(tx, activeAccounts(tx), motion, proposal, "motion.error.no_member")
}

// Describe implements proposals.Kind.
func (RemoveMember) Describe(proposal models.Proposal, names proposals.Names) models.Message {
	return questionAbout("motion.remove", names.Subject(proposal))
}

// Waits holds the removal while the member's appeal against an act from before the close is being heard. An appeal
// through anonymous content does not count, as the wait would show who wrote it.
func (RemoveMember) Waits(tx *database.Tx, proposal models.Proposal) (bool, error) {
	acts := tx.Model(&models.ModerationAct{}).Select("id").
		Where("member_id = ? AND NOT anonymous AND created_at <= ?", proposal.SubjectID, proposal.ClosedAt)
	return database.Exists(tx.Model(&models.Appeal{}).Where("state = ? AND act_id IN (?)", models.AppealPending, acts))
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
	return models.IfNotFound(members.Remove(tx, proposal.SubjectID, proposal.ID), proposals.ErrStale)
}

func activeAccounts(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.Member{}).Where("state = ?", models.MemberActive)
}
