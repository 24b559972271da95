package motions

import (
	"cmp"

	"auditorium/governance/proposals"
	"auditorium/governance/responses"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// RecogniseSpeaker decides for which developer, if any, the sender of a response is shown as speaking.
type RecogniseSpeaker struct{ Responses *responses.Service }

// Validate refuses a motion that would change nothing.
func (RecogniseSpeaker) Validate(tx *database.Tx, _ models.Actor, motion models.Motion, proposal *models.Proposal) error {
	sender, err := responses.Sender(tx, motion.Response)
	if err != nil {
		return models.IfNotFound(err, models.Invalid("response", models.Msg("speaker.error.no_response")))
	}
	var problems models.Problems
	proposal.SubjectID, proposal.Matter.Developer = motion.Response, problems.Optional("developer", motion.Developer, models.MaxTitle)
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
func (RecogniseSpeaker) Describe(tx *database.Tx, _ models.Actor, proposal models.Proposal) (models.Message, error) {
	question := models.Msg("speaker.question.recognise", "developer", proposal.Matter.Developer)
	if proposal.Matter.Developer == "" {
		question = models.Msg("speaker.question.revoke")
	}
	sender, err := responses.Sender(tx, proposal.SubjectID)
	if err != nil {
		return question.Phrase("sender", models.Msg("speaker.gone")), models.IfNotFound(err, nil)
	}
	handles, err := policies.Handles(tx, []models.ID{sender.MemberID})
	return question.Phrase("sender", models.Msg("speaker.name", "name", cmp.Or(sender.RemoteHandle, handles[sender.MemberID]))), err
}

// Enact implements proposals.Kind.
func (k RecogniseSpeaker) Enact(tx *database.Tx, proposal models.Proposal) error {
	sender, err := responses.Sender(tx, proposal.SubjectID)
	if err != nil {
		return models.IfNotFound(err, proposals.ErrStale)
	}
	return k.Responses.Appoint(tx, sender, proposal.Matter.Developer, proposal.ID)
}
