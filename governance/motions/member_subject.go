package motions

import (
	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
)

// nameMember makes one of the eligible people the proposal's subject, and tells them so.
func nameMember(tx *database.Tx, eligible *gorm.DB, motion models.Motion, proposal *models.Proposal, otherwise models.Key) error {
	member, err := database.One[models.Member](eligible.Where("id = ?", motion.Member))
	if err != nil {
		return models.IfNotFound(err, models.Invalid("member", models.Msg(otherwise)))
	}
	proposal.SubjectID = member.ID
	return notify.Send(tx, models.NoticeVoteAboutYou, models.ProposalPath(proposal.ID), member.ID)
}

// aboutMember fills a question's {member}.
func aboutMember(question models.Key, handle string) models.Message {
	if handle == "" {
		return models.Msg(question).Phrase("member", models.Msg("ledger.someone_gone"))
	}
	return models.Msg(question, "member", handle)
}
