package motions

import (
	"cmp"

	"auditorium/governance/proposals"
	"auditorium/governance/responses"
	"auditorium/internal/database"
	"auditorium/models"
)

// RecogniseSpeaker decides for which developer, if any, the sender of a response is shown as speaking.
type RecogniseSpeaker struct{ Responses *responses.Service }

// Form starts from a response.
func (RecogniseSpeaker) Form(motion *models.Motion) proposals.Form {
	return proposals.Form{
		Subject: proposals.Reference("response", &motion.Response), Fields: []proposals.Field{proposals.Line("developer", &motion.Developer)},
	}
}

// Validate refuses a motion that would change nothing.
func (RecogniseSpeaker) Validate(tx *database.Tx, _ models.Actor, motion models.Motion, proposal *models.Proposal) error {
	sender, err := responses.Sender(tx, motion.Response)
	if err != nil {
		return models.IfNotFound(err, models.Invalid("response", models.Msg("speaker.error.no_response")))
	}
	var problems models.Problems
	// Someone with an account here is named by its id, so that erasing it leaves no handle behind.
	proposal.SubjectID = cmp.Or(sender.MemberID, motion.Response)
	proposal.Matter = models.Matter{
		Response: motion.Response, RemoteHandle: sender.RemoteHandle, LetterTo: sender.LetterTo,
		Developer: problems.Optional("developer", motion.Developer, models.MaxTitle),
	}
	switch {
	case proposal.Matter.Developer != sender.Developer:
	case sender.Developer == "":
		problems.Add("developer", models.Msg("speaker.error.name_developer"))
	default:
		problems.Add("developer", models.Msg("speaker.error.already"))
	}
	return problems.Err()
}

// Describe implements proposals.Kind.
func (RecogniseSpeaker) Describe(proposal models.Proposal, names proposals.Names) models.Message {
	question := models.Msg("speaker.question.recognise", "developer", proposal.Matter.Developer)
	if proposal.Matter.Developer == "" {
		question = models.Msg("speaker.question.revoke")
	}
	if to := proposal.Matter.LetterTo; to != "" {
		return question.Phrase("sender", models.Msg("letter.reader", "developer", to))
	}
	if handle := cmp.Or(proposal.Matter.RemoteHandle, names.Subject(proposal)); handle != "" {
		return question.Phrase("sender", models.Msg("speaker.name", "name", handle))
	}
	return question.Phrase("sender", models.Msg("speaker.gone"))
}

// Enact implements proposals.Kind.
func (k RecogniseSpeaker) Enact(tx *database.Tx, proposal models.Proposal) error {
	sender, err := responses.Sender(tx, proposal.Matter.Response)
	if err != nil {
		return models.IfNotFound(err, proposals.ErrStale)
	}
	return k.Responses.Appoint(tx, sender, proposal.Matter.Developer, proposal.ID)
}
