package motions

import (
	"gorm.io/gorm"

	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
)

// aboutOneOf is a form that offers some people to choose from.
func aboutOneOf(motion *models.Motion, people func(*database.Tx) *gorm.DB) proposals.Form {
	return proposals.Form{
		Subject: proposals.Reference("member", &motion.Member),
		Eligible: func(tx *database.Tx, _ models.Actor) *gorm.DB {
			return people(tx).Select("id, handle AS name").Order("handle_key")
		},
	}
}

// setMemberSubject makes one of the eligible people the proposal's subject, and tells them so.
func setMemberSubject(tx *database.Tx, eligible *gorm.DB, motion models.Motion, proposal *models.Proposal, otherwise models.Key) error {
	member, err := database.One[models.Member](eligible.Where("id = ?", motion.Member))
	if err != nil {
		return models.IfNotFound(err, models.Invalid("member", models.Msg(otherwise)))
	}
	proposal.SubjectID = member.ID
	return notify.Send(tx, models.NoticeVoteAboutYou, models.ProposalPath(proposal.ID), member.ID)
}

// questionAbout fills a question's {member}.
func questionAbout(question models.Key, handle string) models.Message {
	if handle == "" {
		return models.Msg(question).Phrase("member", models.Msg("ledger.someone_gone"))
	}
	return models.Msg(question, "member", handle)
}
