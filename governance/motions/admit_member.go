package motions

import (
	"auditorium/governance/members"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// AdmitMember answers an application. Applying opens the vote, with the applicant's statement as its reason.
type AdmitMember struct{ Policy *policies.Policy }

// Form implements proposals.Kind.
func (AdmitMember) Form(motion *models.Motion) proposals.Form {
	return proposals.Form{Subject: proposals.Reference("member", &motion.Member), Automatic: true}
}

// Validate accepts only someone who is waiting.
func (AdmitMember) Validate(tx *database.Tx, _ models.Actor, motion models.Motion, proposal *models.Proposal) error {
	applicant, err := database.One[models.Member](members.Applicants(tx).Where("id = ?", motion.Member))
	proposal.SubjectID = applicant.ID
	return models.IfNotFound(err, models.Invalid("member", models.Msg("admission.error.no_applicant")))
}

// Describe implements proposals.Kind.
func (AdmitMember) Describe(proposal models.Proposal, names proposals.Names) models.Message {
	if handle := names.Subject(proposal); handle != "" {
		return models.Msg("admission.question", "handle", handle)
	}
	return models.Msg("admission.question.gone")
}

// Enact implements proposals.Kind.
func (k AdmitMember) Enact(tx *database.Tx, proposal models.Proposal) error {
	rules, err := k.Policy.Current(tx)
	if err != nil {
		return err
	}
	return models.IfNotFound(members.Admit(tx, rules.Charter, proposal.SubjectID), proposals.ErrStale)
}
